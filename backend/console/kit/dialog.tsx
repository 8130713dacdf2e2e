import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "./icon";
import { Notice } from "./layout";

/** A form's submit handler, which runs `work` once at a time and keeps its error. */
export function useSubmit(work: () => unknown) {
  const [state, setState] = useState<{ isBusy?: boolean; error?: Error }>({});
  async function run(): Promise<void> {
    setState({ isBusy: true });
    try {
      await work();
      setState({});
    } catch (error) {
      setState({ error: error as Error });
    }
  }
  function onSubmit(event: Event): void {
    event.preventDefault();
    if (!state.isBusy) void run();
  }
  return {
    onSubmit,
    isBusy: state.isBusy,
    fault: state.error && <Notice tone="bad">{state.error.message}</Notice>,
  };
}

interface DialogProps {
  title: string;
  onClose: () => void;
  /** The wording of its main button, and what that does. It stays open, with the message, if that fails. */
  action?: string;
  onSubmit?: () => unknown;
  /** Holds the main button back, as while what it depends on is loading. */
  isWaiting?: boolean;
  isWide?: boolean;
  children: ComponentChildren;
}

/** The browser's own modal dialog, which holds the focus and closes on Escape. */
export function Dialog({ title, onClose, action, onSubmit, isWaiting, isWide, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const submit = useSubmit(async () => {
    await onSubmit?.();
    onClose();
  });
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current!, document.activeElement as HTMLElement];
    element.showModal();
    element
      .querySelector<HTMLElement>("input, select, textarea, footer button")
      ?.focus({ preventScroll: true });
    return () => queueMicrotask(() => opener.focus());
  }, []);
  return (
    <dialog ref={dialog} class={isWide ? "wide" : undefined} aria-labelledby={id} onClose={onClose}>
      <form onSubmit={submit.onSubmit}>
        <header>
          <h2 id={id} class="grow break">
            {title}
          </h2>
          <IconButton icon="close" label="Close" onClick={onClose} />
        </header>
        <div class="body stack">{children}</div>
        <footer class="row">
          {submit.fault}
          <button type="button" onClick={onClose}>
            {action ? "Cancel" : "Done"}
          </button>
          {action && (
            <button class="primary" disabled={isWaiting} aria-busy={submit.isBusy}>
              {action}
            </button>
          )}
        </footer>
      </form>
    </dialog>
  );
}

/** Gives the open dialog to render, and the function that opens one. Closing one leaves open any that it opened. */
export function useDialog(): [ComponentChildren, (render: (close: () => void) => ComponentChildren) => void] {
  const [open, setOpen] = useState<{ view: ComponentChildren }>();
  function show(render: (close: () => void) => ComponentChildren): void {
    const close = (): void => setOpen((now) => (now === opened ? undefined : now));
    const opened = {
      view: (
        <div key={Math.random()} class="contents">
          {render(close)}
        </div>
      ),
    };
    setOpen(opened);
  }
  return [open?.view, show];
}
