import { TOKEN_ROLES } from "../../api/accounts/roles";
import { call } from "../api";
import { Dialog, useDialog } from "../kit/dialog";
import { IconButton } from "../kit/icon";
import { Await, Card, Empty, When } from "../kit/layout";
import { Table } from "../kit/table";
import { AddDialog, SecretDialog } from "./dialogs";
import type { CardProps } from "./listing";
import { Last, useListing } from "./listing";

export function Tokens({ changes, onChange }: CardProps) {
  const { page, pager } = useListing("GET /tokens", changes);
  const [dialog, open] = useDialog();

  function showToken({ token }: { token: string }): void {
    onChange();
    const about = "Copy it now: it is not shown again. Send it as Authorization: Bearer TOKEN.";
    open((close) => <SecretDialog title="API token" about={about} secret={token} onClose={close} />);
  }
  const add = () =>
    open((close) => (
      <AddDialog
        title="New token"
        roles={TOKEN_ROLES}
        onAdd={(body) => call("POST /tokens", { body }).then(showToken)}
        onClose={close}
      />
    ));
  const revoke = (name: string) =>
    open((close) => (
      <Dialog
        title={`Revoke ${name}?`}
        action="Revoke"
        onSubmit={() => call("DELETE /tokens/:name", { params: { name } }).then(onChange)}
        onClose={close}
      >
        Every call with this token is refused from now on.
      </Dialog>
    ));

  return (
    <Card
      title="API tokens"
      about={<a href="api/v1/openapi.json">The API's description</a>}
      actions={<button onClick={add}>New token</button>}
    >
      <Await of={page}>
        {({ tokens, next }) => (
          <>
            <Table
              rows={tokens}
              empty={
                <Empty title="No tokens">A script or your booking system needs one to call the API.</Empty>
              }
              columns={[
                { title: "Name", cell: ({ name }) => <b class="break">{name}</b> },
                { title: "Role", cell: ({ role }) => role },
                { title: "Made", cell: ({ createdAt }) => <When time={createdAt} /> },
                { title: "Last used", cell: ({ usedAt }) => <Last time={usedAt} /> },
                {
                  title: "",
                  cell: ({ name }) => (
                    <IconButton icon="remove" label={`Revoke ${name}`} onClick={() => revoke(name)} />
                  ),
                },
              ]}
            />
            {pager.buttons(next)}
          </>
        )}
      </Await>
      {dialog}
    </Card>
  );
}
