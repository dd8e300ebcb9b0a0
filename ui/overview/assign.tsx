/** Making and removing the user's own projects. */

import type { JSX } from "preact";
import { call } from "../api.ts";
import { Chip } from "../components/chips.tsx";
import { Button } from "../components/controls.tsx";
import { act, Dialog } from "../components/feedback.tsx";
import { Row, Section } from "../components/layout.tsx";
import type { Slice } from "../route.ts";
import { useAnswer, useData } from "../use_answer.ts";

export interface Assigned {
  kind: keyof Slice;
  value: string;
}

const WHAT: Record<keyof Slice, string> = {
  project: "All that is inferred to be",
  site: "All pages on",
  title: "All windows whose title holds",
};

/** Assigning one of the user's own projects moves its rules as well. */
async function assign({ kind, value }: Assigned, name: string): Promise<string> {
  const { projects } = await call("addProject", { name, [kind]: value });
  const moved = projects.find((project) => kind === "project" && project.name === value);
  for (const rule of moved?.rules ?? []) await call("addProject", { name, [rule.kind]: rule.value });
  return "Assigned.";
}

/** Asks which project a row belongs to. The `known` ones are offered. */
export function Assign({ known, onClose, ...assigned }: Assigned & { known: string[]; onClose(): void }): JSX.Element {
  function close(answer: string, form: FormData): void {
    onClose();
    if (answer === "yes") act(() => assign(assigned, `${form.get("name")}`));
  }
  return (
    <Dialog label="Assign to a project" look="assign" onClose={close}>
      <h2>Assign to a project</h2>
      <p class="muted">
        {WHAT[assigned.kind]} “<bdi>{assigned.value}</bdi>” will count towards it, in the past too.
      </p>
      <input type="text" name="name" aria-label="Project" list="projects" autocomplete="off" maxLength={100} required />
      <datalist id="projects">{known.map((name) => <option key={name} value={name} />)}</datalist>
      <div class="cluster">
        <Button onClick={onClose}>Cancel</Button>
        <button type="submit" value="yes" class="button primary">Assign</button>
      </div>
    </Dialog>
  );
}

/** The user's rules, each of which can be taken back. */
export function OwnProjects(): JSX.Element | null {
  const projects = useData(useAnswer("listProjects", {}))?.projects;
  if (!projects?.length) return null;
  return (
    <Section title="Your projects" note="They win over those that are inferred.">
      {projects.map(({ name, rules }) => (
        <Row key={name} title={name}>
          {rules.map(({ kind, value }) => (
            <Chip
              key={kind + value}
              tag={kind}
              label={`Remove ${value} from ${name}`}
              onRemove={() => act(() => call("removeProject", { name, [kind]: value }))}
            >
              {value}
            </Chip>
          ))}
        </Row>
      ))}
    </Section>
  );
}
