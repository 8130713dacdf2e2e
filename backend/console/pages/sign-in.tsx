import { useState } from "preact/hooks";
import type { Reply } from "../api";
import { call } from "../api";
import { Dialog, useSubmit } from "../kit/dialog";
import { Text } from "../kit/form";
import { Notice } from "../kit/layout";
import { toast } from "../kit/toast";

export function Brand() {
  return (
    <div class="brand">
      <img src="icon.svg" alt="" width={26} height={26} />
      Crawlbrake
    </div>
  );
}

export function SignIn({ fault, onSignedIn }: { fault?: string; onSignedIn: () => Promise<void> }) {
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const submit = useSubmit(() => call("POST /session", { body: { name, password } }).then(onSignedIn));
  return (
    <main class="sign-in">
      <Brand />
      <form class="card" onSubmit={submit.onSubmit}>
        <h1>Sign in</h1>
        {submit.fault ?? (fault && <Notice tone="bad">{fault}</Notice>)}
        <Text label="Name" value={name} onChange={setName} autocomplete="username" required />
        <Text
          label="Password"
          value={password}
          onChange={setPassword}
          autocomplete="current-password"
          required
        />
        <button class="primary">Sign in</button>
      </form>
      <small>
        No password? On the backend's machine, <code class="nowrap">crawlbrake user link NAME</code> prints a
        link that signs you in once.
      </small>
    </main>
  );
}

interface PasswordProps {
  session: Reply<"GET /session">;
  onSet: () => Promise<void>;
  onClose: () => void;
}

export function PasswordDialog({ session, onSet, onClose }: PasswordProps) {
  const [current, setCurrent] = useState("");
  const [password, setPassword] = useState("");
  async function save(): Promise<void> {
    await call("PUT /password", { body: { current, password } });
    await onSet();
    toast("Your password is set, and your other sessions have ended.");
  }
  return (
    <Dialog title={`Password for ${session.name}`} action="Set password" onSubmit={save} onClose={onClose}>
      {!session.byLink && (
        <Text
          label="Current password"
          value={current}
          onChange={setCurrent}
          autocomplete="current-password"
          required
        />
      )}
      <Text
        label="New password"
        hint="At least 12 characters."
        value={password}
        onChange={setPassword}
        autocomplete="new-password"
        required
      />
    </Dialog>
  );
}
