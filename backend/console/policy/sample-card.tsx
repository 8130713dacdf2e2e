import { useState } from "preact/hooks";
import type { Reply } from "../api";
import { call } from "../api";
import { fieldWords } from "../decisions/evidence";
import { useSubmit } from "../kit/dialog";
import { Text } from "../kit/form";
import { Card, Chips, Empty, Facts } from "../kit/layout";
import { useDraft } from "./draft";

const KINDS = {
  page: "A page",
  asset: "An asset",
  ignored: "Ignored: neither checked nor collected",
};
const EXAMPLE = "POST /search HTTP/1.1\nContent-Type: application/json\n\n" + '{"from": "CAN", "to": "PEK"}';

function Outcome({ kind, tags, request, missing, unreadable }: Reply<"POST /policy/sample">) {
  const chips = (words: string[]) => words.length > 0 && <Chips words={words} />;
  return (
    <Facts
      of={{
        Route: <b>{request.route ?? "None matches"}</b>,
        Kind: KINDS[kind],
        Tags: chips(tags),
        Fields: chips(fieldWords(request.fields)),
        "Not found": chips(missing),
        "Broken body": chips(unreadable),
        "Stored as": <code>{`${request.method} ${request.url}`}</code>,
        Session: request.session && <code>{request.session}</code>,
        User: request.user && <code>{request.user}</code>,
      }}
    />
  );
}

export function SampleCard() {
  const { settled } = useDraft();
  const [request, setRequest] = useState("");
  const [outcome, setOutcome] = useState<Reply<"POST /policy/sample">>();
  const submit = useSubmit(async () =>
    setOutcome(await call("POST /policy/sample", { body: { request, text: (await settled()).text } })),
  );
  return (
    <Card
      title="Try a request"
      about="It is tried on your draft, if you have one. Nothing is sent to your site, or stored."
    >
      <div class="columns">
        <form class="stack tight" onSubmit={submit.onSubmit}>
          <Text
            label="A URL, raw HTTP or a curl command"
            rows={5}
            placeholder={EXAMPLE}
            value={request}
            onChange={setRequest}
            required
          />
          <div>
            <button>Try it</button>
          </div>
        </form>
        <div class="stack outcome" role="status">
          {submit.fault ??
            (outcome ? (
              <Outcome {...outcome} />
            ) : (
              <Empty title="Its route and fields show here">
                Personal values are masked as they would be stored.
              </Empty>
            ))}
        </div>
      </div>
    </Card>
  );
}
