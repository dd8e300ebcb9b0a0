/** Scrubber cases from login commands, manifests, source code and error messages. The labels are model-made. */

import { chunks, expand } from "./cases.ts";

const named = (group, templates) => templates.map((template, n) => [`${group}/${n}`, template]);
const SIGNS = "!#$%&()*+,-./:;<=>?@[]^_{|}~";

// deno-fmt-ignore
const SCENES = [
  ...named("user-and-password", [
    "curl ⟨-u|--user|-su|-sSLu|--proxy-user|-U⟩⟨ |  |\t| \\\n  ⟩‹dev›:⟨'«{P}»'|\"«{P}»\"|«{P}»⟩ ‹https://example.com›",
    "curl -X POST ‹https://example.com› -u ⟨'dev':'«{P}»'|\"dev\":«{P}»|'dev:«{P}»'|\"dev:\"«{P}»|$'dev:«{P}»'|\"$USER\":'«{P}»'⟩",
    "curl -udev:«{P}» ‹https://example.com›", "curl.exe --user=\"dev@example.com:«{P}»\" ‹-k›",
    "curl -u 'Ann Lee:«{w} {w} {d4}»' ‹-I›", "curl -u dev:«{w}» ‹-I›", "curl -u dev:«{a6}\\!{a8}» ‹-I›",
    "curl ⟨-u|--user⟩ ⟨\"«{P}»:\"|'«{P}»':|«{P}»:|«{P}»:X|\"«{h32}»\":\"\"|«{h32}»:api_token⟩ ‹https://example.com›",
    "  -u 'dev:«{P}»' \\\n  ‹https://example.com›", 'run(["curl", "-u", "dev:«{P}»", ‹url›])',
    'sh -c "curl -u dev:«{P}»" ‹&& echo "done"›', '{"cmd": "curl -u \\"dev:«{P}»\\" ‹example.com›"}',
    "⟨http|https|xh⟩ ⟨-a|--auth⟩  dev:'«{P}»' ‹example.com›", "skopeo copy --src-creds dev:«{P}» ‹docker://a›",
    "lftp -u dev,«{P}» ‹ftp.example.com›", "rpcclient -U 'dev%«{P}»' ‹10.0.0.2›", "ab -n 9 -A dev:«{P}» ‹http://a/›",
    'user = "dev:«{P}»"', "etcdctl --user root:«{P}» ‹get a›",
  ]),
  ...named("short-flag", [
    "⟨docker|podman|oc|cf|helm registry|atuin|az|fly|npm-cli⟩ login ⟨-u|--username|-e⟩ ‹dev› ⟨-p |-p  |-p=|-p|\\\n  -p ⟩⟨«{P}»|'«{P}»'⟩ ‹--verbose›",
    "⟨docker|oc⟩ login -u dev -p «{w}» ‹registry.example.com›", "tool ⟨login|signin|register|auth⟩ -p «{P}» ‹-u dev›",
    "docker login -p «{P}»", "docker-login -u dev -p «{P}»", "oc login -u dev -p «{n8}»",
    "⟨cqlsh|cypher-shell|evil-winrm|nxc smb host|rdesktop|influx⟩ ⟨-u|--user|-U⟩ ‹dev› ⟨-p|-P⟩ ⟨«{P}»|\"«{P}»\"|«{w}{d2}»⟩",
    "beeline -n dev -u jdbc -p «{P}»", "tool -u dev -h ‹db.example.com› -p «{P}»", "tool -p «{P}» -u ‹dev›",
    "xfreerdp /u:dev /p:«{P}» ‹/v:host›", "schtasks /create /RU dev /RP «{P}» ‹/TN job›", "net use Z: \\\\srv\\a /user:dev «{P}»",
    "sshpass  -p  '«{P}»' ‹ssh host›", "redis-cli -a  «{P}» ‹ping›", "mysql -u root -p'«{P}»' ‹shop›",
  ]),
  ...named("pair", [
    "⟨basicAuth|basic_auth|auth|httpAuth|proxyAuth|credentials|userpwd⟩⟨: | = |=⟩⟨'deploy:«{P}»'|\"deploy:«{P}»\"⟩",
    "⟨BASIC_AUTH|HTTP_AUTH|BASIC_AUTH_USERS|ES_CREDENTIALS⟩=deploy:«{P}»", '"basicAuth": "deploy:«{w}{d2}»",', "basicAuth: 'deploy:«{w}»'",
    "basic-auth: deploy:«{P}»", "NEO4J_AUTH=neo4j/«{P}»",
    "⟨http_auth|basic_auth|auth|basicAuth⟩⟨=| = |: ⟩⟨(|[⟩'‹deploy›', '«{P}»')",
    "req.⟨SetBasicAuth|basicAuth|withBasicAuth|auth().basic⟩(\"‹deploy›\",  \"«{P}»\")", '.basic_auth("‹deploy›", Some("«{P}»"))',
    "req.basic_auth '‹deploy›', '«{P}»'", "⟨btoa|Buffer.from|base64_encode|base64.b64encode⟩('deploy:«{P}»')",
    "basicAuth({ users: { '‹admin›': '«{P}»' } })", "HTTPBasicAuth(\n    '‹deploy›',\n    '«{P}»',\n)", "echo -n 'deploy:«{P}»' | base64",
  ]),
  ...named("kubernetes", [
    "apiVersion: v1\nkind: Secret\nmetadata:\n  name: ‹shop›\n⟨data|stringData⟩:\n  ‹smtp›: «{B}»\n  # ‹old›\n  ‹tls.x›: \"«{b10}==»\"\n‹type: Opaque›",
    "apiVersion: v1\r\ndata:\r\n  a: «{b12}»\r\n  b: «{B}»\r\nkind: Secret\r\nmetadata:\r\n  name: ‹shop›\r\n",
    "items:\n- apiVersion: v1\n  data:\n    ‹mode: fast›\n  kind: ConfigMap\n- apiVersion: v1\n  data:\n    a: «{b12}»\n  kind: Secret\n- data:\n    ‹size: large›\n  kind: ConfigMap",
    "kind: Secret\nstringData:\n  dsn: «{w} {w}»\n  conf: |\n    «{w}={d8}»\n    «{w}={d9}»\n---\nkind: ConfigMap\ndata:\n  ‹mode: fast›",
    '{\n    "apiVersion": "v1",\n    "data": {\n        "‹smtp›": "«{b12}»",\n        "b": "«{B}»"\n    },\n    "kind": "Secret",\n    ‹"type": "Opaque"›\n}',
    '{"apiVersion":"v1","data":{"‹smtp›":"«{b12}»","b":"«{B}»"},"kind":"Secret","metadata":{‹"name":"shop"›}}',
    'kind: "Secret"\ndata: { ‹smtp›: «{b12}», b: «{B}» }', "+kind: Secret\n+data:\n+  smtp: «{b12}»\n+‹type: Opaque›",
    " kind: Secret\n data:\n-  smtp: «{b12}»\n+  smtp: «{b12}»", "     8\tkind: Secret\n     9\tdata:\n    10\t  smtp: «{b12}»",
    "  a: «{b12}»\n  b: «{B}»\nkind: Secret\n‹metadata:›", "apiVersion: v1\ndata:\n  ‹smtp›: «{B}»", "data:\n  a: «{b12}»\ntype: Opaque",
    "apiVersion: v1\ndata:\n{wrappedEntry}\n  b: «{b12}»\nkind: Secret\n‹$ ls›",
    "$ kubectl get secret shop -o jsonpath='{.data}'\n{\"‹smtp›\":\"«{B}»\"}", "$ kubectl get secret shop -o jsonpath='{.data.smtp}'\n«{B}»",
    "kubectl create secret generic shop --from-literal=‹smtp›=«{P}» --from-literal 'b=«{P}»' ‹-n prod›",
    'resource "kubernetes_secret" "shop" {\n  metadata {\n    ‹name = "shop"›\n  }\n  data = {\n    smtp = "«{P}»"\n  }\n}',
  ]),
  ...named("comparison", [
    "if (⟨password|db_pass|user.pwd|$passwd|apiKey|token|form['password']|getPassword()|secret⟩ ⟨==|===|!=|!==|<>|-eq|-cne|eq|~=|/=⟩ ⟨\"«{P}»\"|'«{P}»'⟩) ‹{›",
    "if (⟨\"«{P}»\"|'«{P}»'⟩ ⟨==|===|!=|!==|-eq⟩ ⟨password|req.body.password|$_POST['password']|$this->pass|api_key|u.getPassword()|args.get(\"token\")⟩) ‹{›",
    'if(password=="«{P}»")', 'if password == "«{w}»":', 'if [[ "$PASSWORD" ⟨==|!=|=⟩ ⟨"«{P}»"|«{P}»⟩ ]]; ‹then›', '[ "«{P}»" = "$DB_PASS" ]',
    '⟨password|getPassword()|token⟩.⟨equals|Equals|equalsIgnoreCase|compareTo⟩("«{P}»")', '"«{P}»".equals(⟨password|user.getPassword()⟩)',
    '⟨strcmp|hash_equals|hmac.compare_digest|assertEquals⟩(⟨password, "«{P}»"|"«{P}»", password⟩)', 'expect(user.password).toBe("«{P}»")',
    'if input("Password: ") == "«{P}»":', 'if request.form.get("password") != "«{P}»":',
  ]),
  ...named("operator", [
    "⟨SHOP_TOKEN|$shopToken|db_password|API_KEY⟩⟨ |⟩⟨::=|:::=|.=|+=|??=|&&=|<<-|<=|=:|//=|&=|←⟩⟨ |⟩\"«{l24}»\"", "@password ||= '«{P}»'",
    "SHOP_TOKEN ⟨::=|+=⟩ «{l24}»", "DB_PASSWORD ⟨::=|+=⟩ «{P}»", 'char password[⟨|32|MAX_LEN⟩] = "«{P}»";', 'Password : constant String := "«{P}»";',
    '"«{P}»" -> password', 'Dim password As String = "«{P}»"', 'token ⟨.=|+=⟩ "«{h32}»"',
  ]),
  ...named("signs", ["⟨password: |DB_PASSWORD=|Password = ⟩«{sign}{P}{sign}{a5}»\n‹next›", "password: «<{a10}&{L5}»"]),
  ...named("after-failure", [
    "⟨Login failed with|Failed to set|Invalid|Could not verify⟩ password: «⟨{P}|{Word}{d4}!|{w}{d2}⟩»", "Failed to verify token: «⟨{a32}|{h32}|{uuid}⟩»",
    "Failed login for bob password: «sunshine»", "<basicAuth>dev:«{P}»‹</basicAuth>›", "BasicAuth: «Vx7qLm2pRt9z»",
    "⟨token|password⟩: nb.v2.«K{a24}»",
    "Could not connect using password: «ABC{d5}»", "password: «{Word}@{d4}»", "password: «{w}.{Word}@{d6}»", "secret: «{b9}/{b9}/{b20}»",
    "dev:$1$«{a8}${a22}»:‹19000›", "hash=$6$«{a8}${a86}»",
  ]),
];

// deno-fmt-ignore
const NEGATIVES = [
  ...named("command", [
    "docker run -u ⟨1000:1000|node:node|app1:staff2|$(id -u):$(id -g)⟩ -p ⟨8080:80|127.0.0.1:53:53/udp⟩ img", "mysql -u root -p shop_{d4}",
    "psql -U app -p 5432 shop", "sudo -u app mkdir -p build{d4}/Out", "journalctl -u nginx -p ⟨warning|emerg..err⟩", "ssh -l dev -p 2222 host",
    'curl -u "$USER:$PASS" example.com', "curl -u ⟨dev|dev1:|user:password|<user>:<password>⟩ example.com", "docker login -u dev -p ⟨$TOKEN|\"$(cat f)\"⟩",
    "aws sso login -p ⟨staging|prod-eu1⟩", "ssh login -p 2222", "git push -u origin feature{d2}:release{d2}", "date -u +%H:%M:%S", "rsync -a host:backup{d4} .",
    "curl example.com; sort -u a:b12", "pip install --user git+https://example.com/a1.git", "docker tag -a app:v{d1}.{d2}-rc1", "cargo test -u x -p core_{w}2",
  ]),
  ...named("source", [
    'typeof password ⟨===|!==⟩ "⟨string|undefined⟩"', 'if (token ⟨==|!==⟩ "⟨identifier|T_STRING2|utf8mb4|=>|keyword1⟩")', 'if (pass == "⟨shadow|depth⟩")',
    'if (key === "ArrowLeft2")', 'if (name == "password")', "password ⟨==|!=|+=⟩ ⟨password2|confirm1|chars[i]⟩", '"{w}" == password_field', "token += chunk{d3}",
    'token.type === "Base64Literal"', 'auth: "⟨oauth2:implicit|read:user|https://example.com/a1|host:8080|urn:ietf:params2⟩"', "auth: registry:2.8.1-alpine",
    "basicAuth: \"$user:$pass\"", "basicAuth: 'user:password'", "Buffer.from('⟨foo:bar|sha256:abc123|12:30:45⟩')", "password: <⟨your password|hidden|PASSWORD_1⟩>",
    'author: "Ann:Lee{d4}"', "auth = ['basic', 'oauth2client']",
  ]),
  ...named("manifest", [
    "kind: ConfigMap\ndata:\n  mode: fast\n  logo: {B}", "kind: Secret\ndata:\n  a: {{ .Values.a }}\n  b: \"\"\ntype: Opaque", "data:\n  name: {w}\n  size: 12345678",
    "kind: SecretStore\ndata:\n  a: fast", "kind: Gateway\nrefs:\n- kind: Secret\n  name: tls\ndata:\n  mode: fast", "kind: Secret\nmetadata:\n  name: shop\n  labels:\n    app: {w}",
  ]),
  ...named("reason", [
    "⟨Failed to get|Unable to refresh|error fetching|could not read|Cannot set⟩ ⟨token|password|secret|access token|API key|credentials⟩: ⟨AADSTS{d6}|0x8007{H4}|ORA-{d5}|SQL{d5}N|KRB5KDC_ERR_PREAUTH_FAILED|ERR_TLS1_ALERT|MSB{d4}|E{d7}|-21470{d5}|HTTP_401|IDX{d5}|NT_STATUS_ACCESS_DENIED⟩⟨|: no such thing| (retrying)|.⟩",
    "⟨Failed to read|error reading⟩ ⟨password|secret|token⟩: ⟨permission denied|context deadline exceeded|timeout|Forbidden|invalid_grant|S3Exception: gone|oauth2: expired|x509: bad|sts.us-east-1.amazonaws.com|10.0.0.1:8200|OAuth2Error|ECONNRESET|Win32Exception⟩",
    "⟨Failed to read|Created|Deleting|could not find|Mounting⟩ secret: ⟨projects/{d12}/secrets/{w}/versions/3|kube-system/{w}-tls-2|{w}-creds-v2|prod/db{d1}/{w}|\"{w}-creds-v2\"|sh.helm.release.v1.{w}.v3|kv/data/app2⟩",
    "⟨secret|token⟩: ⟨projects/{d3}/secrets/{w}/versions/latest|namespaces/team1/secrets/{w}⟩", "⟨token|password⟩: ⟨AADSTS{d6}: no such application|0x80070005⟩",
    "⟨stale token: |token=|mToken=|secret: ⟩⟨android.os.BinderProxy@{h7}|android.os.Binder@{h8}|com.shop.Main$1@{h7}|[B@{h8}|java.lang.Object@{h6}⟩",
    "⟨Fehler beim Setzen von Passwort|Impossible de changer le mot de passe|Error al cambiar la contraseña|Не удалось изменить пароль⟩: ⟨0x0000052{h1}|ORA-{d5}⟩",
    "[ERROR] reset password: ORA-{d5}: cannot be reused", "Error: secret: default/{w}-2 not found", "token: Binder@5e1{h4}",
    "Password ⟨error|rejected⟩: ⟨0x8007{H4}|ERR{d5}⟩", "Unexpected token: ⟨T_STRING2|IDENT_{d4}⟩",
  ]),
  ...named("class", [
    "at com.shop.Checkout$⟨1|5|6|2a|y⟩$⟨DiscountCalculatorTaskRunner.run|lambda$onCreate$0$MainActivity.call|$anonfun$applyOrElse$1$adapted⟩(Checkout.java:{d2})",
    "Main$onCreate$1$1$invokeSuspend$$inlined$collect$1.class", "loaded com.shop.⟨Token|Password|Secret⟩$⟨1|Builder2|$Lambda$12/0x0000000800{h6}⟩",
    "⟨token|password⟩: com.shop.Login$1$Handler2",
  ]),
];

export const PROGRAMS = {
  name: "programs",
  pairs: [],
  scenes: SCENES,
  negatives: NEGATIVES,
  slots: {
    P: (r) => expand(r, "{L1}x{d1}Q{a8}"),
    B: (r) => btoa(expand(r, "⟨{a12}|{w}{d3}|{w}.example.com⟩")),
    sign: (r) => r.pick(SIGNS),
    wrappedEntry: (r) =>
      chunks(`  a: ${btoa(expand(r, "{w} ".repeat(24)))}`, 80).map((row, n) => n ? row : `  a: «${row.slice(5)}»`).join(
        "\n",
      ),
  },
};
