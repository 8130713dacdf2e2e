import { useEffect, useState } from "preact/hooks";
import { ROLES, TOKEN_ROLES } from "../../api/accounts/roles";
import { call, useApi } from "../api";
import { capital } from "../format";
import { Dialog, useDialog } from "../kit/dialog";
import { Menu } from "../kit/form";
import { IconButton } from "../kit/icon";
import { Await, Badge, Card, Empty, Page, When } from "../kit/layout";
import { Table, usePager } from "../kit/table";
import { toast } from "../kit/toast";
import { AddDialog, SecretDialog } from "../users/dialogs";

/** `changes` counts what was changed on this page, so that each card knows when to ask again. */
interface CardProps {
  changes: number;
  onChange: () => void;
}

const whenOrNever = (time: string | null) =>
  time === null ? <span class="muted">Never</span> : <When time={time} />;
const complain = (error: Error): void => toast(error.message);

function Accounts({ changes, onChange }: CardProps) {
  const pager = usePager();
  const page = useApi("GET /users", { query: { cursor: pager.cursor } });
  const [dialog, open] = useDialog();
  useEffect(page.reload, [changes]);

  function showLink({ link }: { link: string }): void {
    onChange();
    const about =
      "Send this to the account's owner. It signs in once, within an hour, and lets them set a password.";
    open((close) => <SecretDialog title="Sign-in link" about={about} secret={link} onClose={close} />);
  }
  const add = () =>
    open((close) => (
      <AddDialog
        title="New account"
        roles={ROLES}
        onAdd={(body) => call("POST /users", { body }).then(showLink)}
        onClose={close}
      />
    ));
  const remove = (name: string) =>
    open((close) => (
      <Dialog
        title={`Remove ${name}?`}
        action="Remove"
        onSubmit={() => call("DELETE /users/:name", { params: { name } }).then(onChange)}
        onClose={close}
      >
        Their sessions end at once. Tokens that they made go on working.
      </Dialog>
    ));

  return (
    <Card
      title="Accounts"
      about="A viewer looks, an operator also bans and changes the policy, and an admin also manages this page."
      actions={
        <button class="primary" onClick={add}>
          New account
        </button>
      }
    >
      <Await of={page}>
        {({ users, next }) => (
          <>
            <Table
              rows={users}
              keyOf={({ name }) => name}
              columns={[
                { title: "Name", cell: ({ name }) => <b class="break">{name}</b> },
                {
                  title: "Role",
                  cell: ({ name, role }) => (
                    <Menu
                      label={`Role of ${name}`}
                      options={ROLES}
                      value={role}
                      onChange={(chosen) =>
                        void call("PATCH /users/:name", { params: { name }, body: { role: chosen } })
                          .catch(complain)
                          .finally(onChange)
                      }
                    />
                  ),
                },
                {
                  title: "Password",
                  cell: ({ hasPassword }) => (hasPassword ? "Set" : <Badge tone="warn">Not set</Badge>),
                },
                { title: "Last sign-in", cell: ({ signedInAt }) => whenOrNever(signedInAt) },
                {
                  title: "",
                  cell: ({ name }) => (
                    <>
                      <IconButton
                        icon="password"
                        label={`Make a sign-in link for ${name}`}
                        onClick={() =>
                          void call("POST /users/:name/link", { params: { name } }).then(showLink, complain)
                        }
                      />
                      <IconButton icon="remove" label={`Remove ${name}`} onClick={() => remove(name)} />
                    </>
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

function Tokens({ changes, onChange }: CardProps) {
  const pager = usePager();
  const page = useApi("GET /tokens", { query: { cursor: pager.cursor } });
  const [dialog, open] = useDialog();
  useEffect(page.reload, [changes]);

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
                { title: "Last used", cell: ({ usedAt }) => whenOrNever(usedAt) },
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

function Audit({ changes }: CardProps) {
  const pager = usePager();
  const page = useApi("GET /audit", { query: { cursor: pager.cursor, limit: 15 } });
  useEffect(page.reload, [changes]);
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
