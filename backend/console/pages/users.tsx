import { useState } from "preact/hooks";
import { capital } from "../format";
import { Await, Card, Page, When } from "../kit/layout";
import { Table } from "../kit/table";
import { Accounts } from "../users/accounts";
import type { CardProps } from "../users/listing";
import { useListing } from "../users/listing";
import { Tokens } from "../users/tokens";

function Audit({ changes }: CardProps) {
  const { page, pager } = useListing("GET /audit", changes);
  return (
    <Card title="Audit log" about="Changes and sign-ins, from the console, the API and the commands">
      <Await of={page}>
        {({ entries, next }) => (
          <>
            <Table
              rows={entries}
              columns={[
                { title: "Action", cell: ({ action }) => <span class="nowrap">{capital(action)}</span> },
                { title: "Detail", cell: ({ detail }) => <bdi class="break">{detail}</bdi> },
                { title: "By", cell: ({ actor }) => actor },
                { title: "When", cell: ({ at }) => <When time={at} /> },
              ]}
            />
            {pager.buttons(next)}
          </>
        )}
      </Await>
    </Card>
  );
}

export function Users() {
  const [changes, setChanges] = useState(0);
  const shared = { changes, onChange: () => setChanges((old) => old + 1) };
  return (
    <Page title="Users" about="Who may use the console and the API, and what they did.">
      <Accounts {...shared} />
      <Tokens {...shared} />
      <Audit {...shared} />
    </Page>
  );
}
