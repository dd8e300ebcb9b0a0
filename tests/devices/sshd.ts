/** A real sshd on loopback, with keys and configuration of its own. Nothing in the user's ~/.ssh is read or changed. */

import { userInfo } from "node:os";
import { join } from "node:path";
import { selfCommand } from "../../core/base/install.ts";
import { until } from "../support/scratch.ts";

const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

function script(path, body) {
  Deno.writeTextFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o700 });
  return path;
}

async function newKey(path) {
  await new Deno.Command("ssh-keygen", { args: ["-q", "-t", "ed25519", "-N", "", "-f", path] }).output();
  return Deno.readTextFileSync(`${path}.pub`).trim();
}

function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

/**
 * Lets the scratch `here` log in to the scratch `there`. The host "laptop" has full access, "beyond" too by a jump, "reader" has the read-only
 * line of docs/devices.md, "agent" its line for MCP, "stranger" an unknown host key, and "locked" a key that is refused.
 */
export async function sshd(here, there) {
  const file = (name) => join(there.root, name);
  const [hostKey, laptop, reader, agent] = await Promise.all(
    ["host", "laptop", "reader", "agent", "locked"].map((name) => newKey(file(`${name}.key`))),
  );
  const port = freePort();
  for (const box of [here, there]) Deno.mkdirSync(join(box.root, "bin"));
  const daybook = script(file("bin/daybook"), `exec ${selfCommand("cli").map(quoted).join(" ")} "$@"`);
  const keys = [
    laptop,
    `restrict,command="daybook devices serve --read-only" ${reader}`,
    `restrict,command="daybook mcp --client build-box" ${agent}`,
  ];
  Deno.writeTextFileSync(file("authorized_keys"), keys.join("\n"));
  const env = { ...there.env, PATH: `${file("bin")}:/usr/bin:/bin` };
  Deno.writeTextFileSync(
    file("sshd_config"),
    `ListenAddress 127.0.0.1:${port}
    HostKey ${file("host.key")}
    AuthorizedKeysFile ${file("authorized_keys")}
    PidFile none
    StrictModes no
    PermitUserRC no
    PasswordAuthentication no
    KbdInteractiveAuthentication no
    KexAlgorithms curve25519-sha256
    SetEnv ${Object.entries(env).map(([name, value]) => `"${name}=${value}"`).join(" ")}`,
  );
  Deno.writeTextFileSync(file("known_hosts"), `[127.0.0.1]:${port} ${hostKey}\n`);
  Deno.writeTextFileSync(
    file("ssh_config"),
    `Host stranger
      UserKnownHostsFile ${file("no_hosts")}
    Host beyond
      ProxyJump laptop
      IdentityFile ${file("laptop.key")}
    Host *
      HostName 127.0.0.1
      Port ${port}
      User ${userInfo().username}
      IdentityFile ${file("%n.key")}
      IdentitiesOnly yes
      IdentityAgent none
      UserKnownHostsFile ${file("known_hosts")}
      GlobalKnownHostsFile none`,
  );
  // ssh finds its configuration by the account's home and not by HOME, so it is given this one.
  script(join(here.root, "bin/ssh"), `exec /usr/bin/ssh -F ${quoted(file("ssh_config"))} "$@"`);
  here.env.PATH = `${join(here.root, "bin")}:${here.env.PATH}`;

  // As root, sshd needs the folder that its service would have made.
  if (Deno.uid() === 0) Deno.mkdirSync("/run/sshd", { recursive: true });
  const args = ["-D", "-f", file("sshd_config"), "-E", file("sshd.log")];
  Deno.writeTextFileSync(file("sshd.log"), "");
  const server = new Deno.Command("/usr/sbin/sshd", { args, stdin: "null", stdout: "null" }).spawn();
  const log = () => Deno.readTextFileSync(file("sshd.log"));
  await until("sshd to listen", () => log().includes("Server listening"));
  return {
    daybook,
    logins: () => log().match(/Accepted publickey/g)?.length ?? 0,
    /** Makes a program on the other computer, to be run in daybook's place. */
    program: (name, body) => script(file(`bin/${name}`), body),
    async [Symbol.asyncDispose]() {
      server.kill();
      await server.status;
    },
  };
}
