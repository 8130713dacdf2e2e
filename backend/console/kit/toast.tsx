import { useEffect, useState } from "preact/hooks";

const TOAST = "crawlbrake-toast";

/** Says that something was done, to screen readers too. */
export function toast(message: string): void {
  dispatchEvent(new CustomEvent(TOAST, { detail: message }));
}

export function complain(error: Error): void {
  toast(error.message);
}

export function Toasts() {
  const [message, setMessage] = useState("");
  useEffect(() => {
    let timer: number;
    addEventListener(TOAST, (event) => {
      setMessage((event as CustomEvent<string>).detail);
      clearTimeout(timer);
      timer = window.setTimeout(() => setMessage(""), 6000);
    });
  }, []);
  return (
    <div class="toast" role="status">
      {message && <p>{message}</p>}
    </div>
  );
}
