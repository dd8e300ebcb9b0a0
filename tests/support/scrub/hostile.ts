/** Pieces of text that set off the scrubber's rules, for repeating and shuffling. */

// deno-fmt-ignore
export const PIECES = [
  "a", "A", "1", "4", " ", "\n", "\r\n", "\t", "-", "_", ".", "/", "\\", "=", ":", '"', "'", ",", "|", "@", "&", "%", "<", ">", "(", "$",
  "aB3", "x9Qz", "Zk7mQp2Xv9LbT4wR", "0123abcd", "4111 ", "4111111111111111", "1234\n", "DE89 ", "DE89", "123-45-6789 ",
  "password", "password ", "password=", "password: ", 'password="', "password\n", "password,", "password|", "password is ",
  "Password\t", "pass", "пароль ", "密码", "token", "token:", "secret ", "api_key=", "key", "Bearer ", "basic ", "Cookie: ", "a=b; ",
  "sk-", "ghp_", "xai-", "EAAA", "eyJ", "AKIA", "ASIA", "hvs.", "://", "https://a:", "/reset/", "mysql ", " -p", "curl -u ", " login ",
  "-----BEGIN PRIVATE KEY-----", "-----END PRIVATE KEY-----", "-----BEGIN CERTIFICATE-----\n", "Private-Lines: 1\n",
  "Zk7mQp2Xv9LbT4wRn8YcH3sJd6FgK1uEZk7mQp2Xv9LbT4wRn8YcH3sJd6FgK1uE\n", "Zk7mQp2Xv9LbT4wRn8YcH3sJd6FgK1uE+/Zk7mQp2Xv9LbT4wRn8YcH3sJ",
  "abandon ", "zoo ribbon ", "recovery codes ", "ab12-cd34 ", "your code ", "pin ", "ssn ", " is your ", " is the ", ":5432:",
  "kind: Secret\n", "data:\n", "  a: Vng3cUxtMnBSdDl6\n", " -u a", "auth ", " == ", "Failed to get ", "get secret .data\n",
  "htpasswd -b ", "$2b$", "[REDACTED_PASSWORD]", "[REDACTED_", "\0", "\ud83d", "\ude00", "é", "\x1b[0m",
];

/** `piece` over and over, `length` characters in all. */
export const repeated = (piece, length) => piece.repeat(Math.ceil(length / piece.length)).slice(0, length);
