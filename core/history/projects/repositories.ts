/** The repository that a page belongs to. */

/** The first parts of a path that are a forge's own pages, and no owner. */
const NO_OWNER = new Set(
  `- about account admin advisories api apps assets auth blog codespaces collections contact copilot customer-stories
  dashboard discussions education enterprise enterprises events explore features gist git-guides github-copilot groups
  help industries issues join login logout marketplace mcp models new notifications oauth open-source org organizations
  orgs password_reset pricing product profile projects pulls readme repo repos resources search security sessions
  settings signup site snippets solutions spark sponsors stars team topics trending trust-center uploads user
  user-attachments users watching why-github workspace`.split(/\s+/),
);
const OWNER_THEN_NAME = /^(?:github\.(?:com|dev)|bitbucket\.org|codeberg\.org)$/;
const GITLAB = /^gitlab\.(?!io$)/;
/** What follows the name in GitLab's addresses from before it put "/-/" there. */
const GITLAB_PAGES = /^(?:-|merge_requests|issues|tree|blob|commits?|pipelines|activity|edit)$/;
/** By these a GitLab, or a GitHub, is known on a host of any name. */
const GITLAB_PATH = /\/-\/(?:merge_requests|issues|work_items|tree|blob|commits?|pipelines|jobs|branches)(?:\/|$)/;
const GITHUB_PATH = /^\/[^/]+\/[^/]+\/(?:pull\/\d|pulls$|issues\/\d|blob\/|tree\/|commit\/|actions)/;
const TITLES = [
  / · (?:Pull Request|Issue|Discussion) #\d+ · [\w.-]+\/([\w.-]+)(?: · GitHub)?(?: [-–—] [^·]+)?$/,
  /\([!#]\d+\) · [\w ]+ · (?:[^·/]+ \/ )+([^·/]+) · GitLab(?: [-–—] [^·]+)?$/,
];

function nameIn(host: string, pathname: string): string | undefined {
  const parts = pathname.split("/").filter(Boolean);
  if (host === "vscode.dev") return parts[0] === "github" ? parts[2] : undefined;
  if (parts.length < 2 || NO_OWNER.has(parts[0]!.toLowerCase())) return undefined;
  if (OWNER_THEN_NAME.test(host) || (/^git(?:hub)?\./.test(host) && GITHUB_PATH.test(pathname))) return parts[1];
  if (!GITLAB.test(host) && !GITLAB_PATH.test(pathname)) return undefined;
  const end = parts.findIndex((part, at) => part === "-" || (at > 1 && GITLAB_PAGES.test(part)));
  const path = end < 0 ? parts : parts.slice(0, end);
  return path.length > 1 ? path.at(-1) : undefined;
}

/** The name of the repository at an address on `site`. */
export function repositoryAt(site: string, url: string): string | undefined {
  const pathname = /^(?:[a-z]+:\/\/)?[^/?#]+([^?#]*)/i.exec(url)?.[1] ?? "";
  const name = nameIn(site, pathname)?.replace(/\.git$/, "");
  return name && /^[\w.-]+$/.test(name) ? name : undefined;
}

/** The name of the repository in the title of a pull request or an issue, for a browser that gave no address. */
export function repositoryTitled(title: string): string | undefined {
  return title.includes(" · ") ? TITLES.map((form) => form.exec(title)?.[1]).find(Boolean) : undefined;
}
