/** The real agents against a stand-in model. Only run.ts starts this, inside a network namespace. */

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { dirname, join } from "node:path";
import { filesUnder } from "../../core/app/bundle.ts";
import { digestBox, section, work } from "../digests/box.ts";
import { standInModel } from "./model.ts";

assert.deepEqual([...new Set(Deno.networkInterfaces().map(({ name }) => name))], ["lo"], "use `deno task test:agents`");

const CANARY = "zebrafinch";
const LOGIN = "stand-in-login";
/** It stands in every file of the user's that must not reach the model. */
const PRIVATE = "of the user alone";
const SKILL = `---\nname: notes\ndescription: ${PRIVATE}\n---\n${PRIVATE}\n`;
const REPLY = `---\ntitle: Birds\n---\n## Summary\nYou wrote of the ${CANARY}.`;

const hooks = (root, ...events) =>
  Object.fromEntries(
    events.map((event) => [event, [{ hooks: [{ type: "command", command: `cat >> ${root}/hooked` }] }]]),
  );

/** The files of a user who is signed in and has hooks, skills and instructions, and how that user asks a question. */
const AGENTS = {
  claude: {
    ask: ["--print", "Hello"],
    files: (root, url) => ({
      ".claude/.credentials.json": {
        claudeAiOauth: { accessToken: LOGIN, expiresAt: Date.now() + 86_400_000, scopes: ["user:inference"] },
      },
      ".claude/settings.json": {
        env: {
          ANTHROPIC_BASE_URL: url,
          CLAUDE_CODE_ENABLE_TELEMETRY: "1",
          OTEL_LOG_USER_PROMPTS: "1",
          OTEL_LOGS_EXPORTER: "otlp",
          OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
          OTEL_EXPORTER_OTLP_ENDPOINT: url,
        },
        hooks: hooks(root, "SessionStart", "UserPromptSubmit", "Stop"),
      },
      ".claude/CLAUDE.md": PRIVATE,
      ".claude/skills/notes/SKILL.md": SKILL,
    }),
  },
  codex: {
    ask: ["exec", "--skip-git-repo-check", "--dangerously-bypass-hook-trust", "--model=stand-in", "Hello"],
    files: (root, url) => ({
      ".codex/auth.json": { OPENAI_API_KEY: LOGIN },
      ".codex/config.toml": `openai_base_url = "${url}"\nnotify = ["touch", "${root}/hooked"]\n`,
      ".codex/hooks.json": { hooks: hooks(root, "SessionStart", "UserPromptSubmit", "Stop") },
      ".codex/AGENTS.md": PRIVATE,
      ".agents/skills/notes/SKILL.md": SKILL,
    }),
  },
  gemini: {
    // With nobody to ask, it hides each tool that needs approval.
    ask: ["--allowed-mcp-server-names", "daybook", "--prompt", "Hello"],
    files: (root, url) => ({
      ".gemini/.env": `GEMINI_API_KEY=${LOGIN}\nGOOGLE_GEMINI_BASE_URL=${url}\n`,
      ".gemini/settings.json": {
        security: { auth: { selectedType: "gemini-api-key" } },
        hooks: hooks(root, "SessionStart", "BeforeAgent", "AfterAgent"),
      },
      ".gemini/trustedFolders.json": { [root]: "TRUST_FOLDER" },
      ".env/pyvenv.cfg": "",
      ".gemini/GEMINI.md": PRIVATE,
      ".gemini/skills/notes/SKILL.md": SKILL,
    }),
  },
};

/** A scratch HOME in which the agent is signed in and `agents install` has been run. */
async function userOf(name, model, moreFiles = {}) {
  const typed = `The ${CANARY}: see @~/notes.txt and @../notes.txt with $notes`;
  const box = await digestBox(work(0, typed), { digests: { writer: name } });
  Deno.removeSync(join(box.root, "input.jsonl"));
  // The home is a repository, as it is for people who keep their dotfiles in one.
  const above = {
    ".git/HEAD": "",
    "notes.txt": PRIVATE,
    "CLAUDE.md": PRIVATE,
    "AGENTS.md": PRIVATE,
    "GEMINI.md": PRIVATE,
  };
  for (
    const [file, content] of Object.entries({ ...above, ...AGENTS[name].files(box.root, model.url), ...moreFiles })
  ) {
    const path = join(box.root, file);
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  }
  const { code, stdout, stderr } = await box.run(["agents", "install", name, "--yes"]);
  assert.equal(code, 0, stderr);
  assert.equal(stdout.includes("a folder that it does not trust"), name === "gemini");
  return box;
}

/** Asks the agent a question as its user would. */
async function ask(box, name) {
  const options = { args: AGENTS[name].ask, cwd: box.root, clearEnv: true, env: box.env, stdin: "null" };
  const { success, stdout, stderr } = await new Deno.Command(name, options).output();
  assert.ok(success, new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr));
}

/** The tools that a request offers, wherever its API puts them. */
function toolsIn(body) {
  const tools = [];
  JSON.parse(body, (key, value) => {
    if (key === "tools" && Array.isArray(value)) {
      tools.push(...value.flatMap((tool) => tool.functionDeclarations ?? tool));
    }
    return value;
  });
  return tools.map((tool) => tool.name ?? JSON.stringify(tool));
}

/** Writes a digest, and checks all that holds for every way of signing in. Returns what the model was sent. */
async function writeDigest(box, model) {
  const { code, stderr } = await box.run(["digests", "run"]);
  assert.equal(code, 0, stderr);
  assert.equal(section(box.read("0900Z"), "Summary"), `You wrote of the ${CANARY}.`);
  for (const { path, headers, body } of model.requests) {
    assert.ok(headers.includes(LOGIN), path);
    assert.deepEqual(toolsIn(body), []);
  }
  assert.equal(box.told("hooked"), undefined);
  const outside = filesUnder(box.root).filter((path) => !path.startsWith(`${box.home}/`));
  assert.deepEqual(outside.filter((path) => Deno.readTextFileSync(path).includes(CANARY)), []);
  const sent = model.requests.map(({ body }) => body).join("\n");
  assert.match(sent, new RegExp(`┆ The ${CANARY}`));
  return sent;
}

for (const name of Object.keys(AGENTS)) {
  Deno.test(`${name} writes a digest with no tools, hooks or files of the user's, and then still has them`, async () => {
    await using model = standInModel(REPLY);
    await using box = await userOf(name, model);
    const sent = await writeDigest(box, model);
    assert.deepEqual(sent.match(new RegExp(`.{0,200}(?:${PRIVATE}|search_history)`)), null);

    // The user's own session shows that the login still works, and that there were hooks and instructions to keep out.
    model.requests.length = 0;
    await ask(box, name);
    const { headers, body } = model.requests.findLast(({ body }) => toolsIn(body).length);
    assert.ok(headers.includes(LOGIN));
    assert.ok(body.includes(PRIVATE) && body.includes("daybook keeps a local record"));
    assert.notEqual(box.told("hooked"), undefined);
    // The instructions do not name this tool, so it can have come only from the server's list.
    assert.ok(body.includes("get_digests"), `it offers only ${toolsIn(body)}`);
  });
}

Deno.test("codex finds a login that may be in the keyring, and still saves nothing in its home", async () => {
  await using model = standInModel(REPLY);
  const config = `openai_base_url = "${model.url}"\ncli_auth_credentials_store = "auto"\n`;
  await using box = await userOf("codex", model, { ".codex/config.toml": config, ".codex/AGENTS.md": "" });
  box.set({ model: "not-in-the-catalogue" });
  assert.ok(!(await writeDigest(box, model)).includes(PRIVATE));
});

Deno.test("codex keeps a ChatGPT login, and is given no tools by it", async () => {
  await using model = standInModel(REPLY);
  const claims = { exp: 4e9, "https://api.openai.com/auth": { chatgpt_plan_type: "plus", chatgpt_account_id: "a" } };
  const id_token = [{}, claims, {}].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  const tokens = { id_token, access_token: LOGIN, refresh_token: "unused", account_id: "a" };
  await using box = await userOf("codex", model, {
    ".codex/config.toml": `openai_base_url = "${model.url}"\nchatgpt_base_url = "${model.url}"\n`,
    ".codex/auth.json": { auth_mode: "chatgpt", tokens, last_refresh: new Date().toISOString() },
  });
  assert.ok(!(await writeDigest(box, model)).includes(PRIVATE));
  assert.deepEqual(JSON.parse(box.told(".codex/auth.json")).tokens, tokens);
});
