import { useState } from "preact/hooks";
import type { TokenRole } from "../../api/accounts/roles";
import { Dialog } from "../kit/dialog";
import { Select, Text } from "../kit/form";

const RIGHTS: Record<TokenRole, string> = {
  booking: "Reports events and asks for verdicts, and nothing else.",
  viewer: "Sees everything but accounts, and changes nothing.",
  operator: "Also bans, lifts and changes the policy.",
  admin: "Also manages accounts and tokens.",
};

interface AddProps<Offered extends TokenRole> {
  title: string;
  roles: readonly Offered[];
  onAdd: (body: { name: string; role: Offered }) => Promise<void>;
  onClose: () => void;
}

export function AddDialog<Offered extends TokenRole>({ title, roles, onAdd, onClose }: AddProps<Offered>) {
  const [name, setName] = useState("");
  const [role, setRole] = useState(roles[0]);
  return (
    <Dialog title={title} action="Add" onSubmit={() => onAdd({ name, role })} onClose={onClose}>
      <Text label="Name" value={name} onChange={setName} required />
      <Select label="Role" options={roles} value={role} onChange={setRole} hint={RIGHTS[role]} />
    </Dialog>
  );
}

export function SecretDialog({
  title,
  about,
  secret,
  onClose,
}: {
  title: string;
  about: string;
  secret: string;
  onClose: () => void;
}) {
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{about}</p>
      <input
        class="mono"
        aria-label={title}
        value={secret}
        readOnly
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
    </Dialog>
  );
}
