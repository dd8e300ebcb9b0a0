/** Which agents may ask, what each may do, and what they have asked. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { LogEntry } from "../../core/agents/audit.ts";
import { Button } from "../components/controls.tsx";
import { Loaded, Page, Row, Section } from "../components/layout.tsx";
import { moment, sentence, stretch } from "../format.ts";
import { useAnswer, useData } from "../use_answer.ts";
import { ClientCard } from "./client_card.tsx";
import { Connect } from "./connect.tsx";

const CALLS_PER_PAGE = 30;

function Call({ entry: { ts, client, tool, outcome, range, id, terms = {} } }: { entry: LogEntry }): JSX.Element {
  const details = [
    ...Object.entries(terms).map(([key, term]) => `${key} “${term}”`),
    ...id === undefined ? [] : [`entry ${id}`],
    ...range ? [Date.parse(range.since) <= 0 ? "all history" : stretch(range.since, range.until)] : [],
  ];
  return (
    <Row title={`${client} · ${tool}`} note={details.length > 0 && <bdi>{details.join(" · ")}</bdi>}>
      {outcome !== "answered" && <span class="call-outcome">{sentence(outcome)}</span>}
      <time class="muted figure" dateTime={ts}>{moment(ts)}</time>
    </Row>
  );
}

function Log(): JSX.Element {
  const [limit, setLimit] = useState(CALLS_PER_PAGE);
  return (
    <Section
      title="What they asked"
      note="Answers are not kept. Erasing any history also erases the search terms here."
    >
      <Loaded answer={useAnswer("agentLog", { limit }, { live: true })} lines={3}>
        {({ entries, limited }) => (
          <>
            {entries.map((entry, at) => <Call key={at} entry={entry} />)}
            {!entries.length && <Row title="Nothing yet" note="Every call is listed here, refused ones too." />}
            {limited && (
              <div class="more">
                <Button onClick={() => setLimit(limit * 2)}>Show older calls</Button>
              </div>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}

export function Agents(): JSX.Element {
  const used = useData(useAnswer("apps", { since: "30d" }))?.apps ?? [];
  return (
    <Page
      title="Agents"
      lead="What an agent reads goes to its provider. Grants bind its tools; a program that runs as you can read the files regardless."
    >
      <Loaded answer={useAnswer("listClients", {}, { live: true })}>
        {({ clients, scopes }) => (
          <>
            {clients.map((client) => <ClientCard key={client.client} client={client} scopes={scopes} used={used} />)}
            <Connect clients={clients} />
          </>
        )}
      </Loaded>
      <Log />
    </Page>
  );
}
