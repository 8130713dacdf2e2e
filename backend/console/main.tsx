import { render } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Reply } from "./api";
import { ApiError, call, SIGNED_OUT } from "./api";
import { Toasts } from "./kit/toast";
import { useLocation } from "./location";
import { SignIn } from "./pages/sign-in";
import { Session } from "./session";
import { Shell } from "./shell";
import { followTheme } from "./theme";

function App() {
  const { page, id } = useLocation();
  const link = page === "sign-in" ? id : undefined;
  const [state, setState] = useState<{ session?: Reply<"GET /session">; fault?: string }>();

  async function enter(): Promise<void> {
    setState({ session: await call("GET /session") });
  }

  async function begin(): Promise<void> {
    try {
      if (link !== undefined) {
        history.replaceState(null, "", "#/");
        await call("POST /session", { body: { link } });
      }
      await enter();
    } catch (error) {
      const isSignedOut = link === undefined && error instanceof ApiError && error.status === 401;
      // A used link, opened again by someone who is signed in, needs no complaint.
      await enter().catch(() => setState({ fault: isSignedOut ? undefined : (error as Error).message }));
    }
  }

  useLayoutEffect(() => {
    if (link !== undefined || state === undefined) void begin();
  }, [link]);
  useEffect(() => addEventListener(SIGNED_OUT, () => setState((old) => (old?.session ? {} : old))), []);

  if (state === undefined) return null;
  if (state.session === undefined) return <SignIn fault={state.fault} onSignedIn={enter} />;
  return (
    <Session.Provider value={state.session}>
      <Shell session={state.session} onChanged={enter} />
      <Toasts />
    </Session.Provider>
  );
}

followTheme();
render(<App />, document.body.appendChild(document.createElement("div")));
