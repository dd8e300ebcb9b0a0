// The files that are never read: those that hold environment variables, keys or credentials.

const NAMES = [
  String.raw`(?:.*\.)?env|\.env[._-].*|\.envrc|\.flaskenv|\.dev\.vars.*`,
  String.raw`id_(?:rsa|dsa|ecdsa|ed25519).*|ssh_host_.*_key|.*_(?:rsa|ed25519)`,
  String.raw`.*\.(?:pem|key|p8|p12|pfx|pkcs8|pkcs12|ppk|jks|keystore|keytab|kdbx|gpg|pgp|asc|age|ovpn|secrets?)`,
  String.raw`[._]netrc|\.(?:npmrc|yarnrc\.yml|pypirc|pgpass|my\.cnf|htpasswd|git-credentials|s3cfg|boto|dockercfg)`,
  String.raw`\.authinfo|\.vault[-_](?:token|pass).*|\.terraformrc|.*\.(?:tfvars|tfstate)(?:\.json|\.backup)?`,
  String
    .raw`(?:.*[._-])?(?:credentials?|secrets?|passwords?)(?:[._-].*)?\.(?:json|ya?ml|toml|ini|txt|csv|xml|conf|properties)`,
  String
    .raw`\.?(?:credentials|secrets|passwords)|.*kubeconfig.*|g?shadow|auth\.json|tokens?\.(?:json|txt)|rclone\.conf`,
  String.raw`.*service[-_]?account.*\.json|.*-adminsdk-.*\.json|(?:key|keystore)\.(?:json|properties)|wp-config\.php`,
];
/** A copy of a secret file is one too. */
const NAME = new RegExp(String.raw`^(?:${NAMES.join("|")})(?:\.(?:bak|old|orig|backup|save|git|enc)|~)?$`, "i");
const PLACE =
  /(?:^|\/)(?:\.ssh|\.gnupg|\.aws|\.azure|\.kube|\.docker|\.password-store|\.?secrets|gcloud|\.config\/gh)\//i;
const LANGUAGES = ["dotenv", "env"];
/** No system has a longer file name. */
const MAX_NAME_CHARS = 255;

function isSecretPath(path) {
  const slashed = path.replaceAll("\\", "/");
  return PLACE.test(slashed) || NAME.test(slashed.slice(slashed.lastIndexOf("/") + 1).slice(-MAX_NAME_CHARS));
}

const isSecretDocument = ({ uri, languageId }) => isSecretPath(uri.path) || LANGUAGES.includes(languageId);

/** Whether a command line names such a file, and so may print it. */
const namesSecretFile = (line) => line.split(/[\s"'`=<>|;&():*]+/).some(isSecretPath);

module.exports = { isSecretDocument, isSecretPath, namesSecretFile };
