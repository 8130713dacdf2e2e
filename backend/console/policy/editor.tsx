import type { Ref } from "preact";
import { useState } from "preact/hooks";
import type { Reply } from "../api";

export type Problem = Reply<"POST /policy/check">["problems"][number];

/** A comment, a key, or a number with its unit. Splitting on it leaves the three at fixed places. */
const TOKEN = /((?<=^|\s)#.*)|((?<![\w.-])[\w.-]+(?=:(?:\s|$)))|((?<=[\s[])\d[\d.]*[a-z]{0,2}(?=[\s,\]}]|$))/;
const KINDS = [undefined, "comment", "key", "amount"];

function coloured(line: string) {
  return line
    .split(TOKEN)
    .map((part, index) => part && (index % 4 === 0 ? part : <span class={KINDS[index % 4]}>{part}</span>));
}

interface EditorProps {
  text: string;
  problems: Problem[];
  isReadOnly: boolean;
  onChange: (text: string) => void;
  area: Ref<HTMLTextAreaElement>;
}

/** A plain text area, so that undo, search and Tab work as everywhere, with each faulty line marked. */
export function Editor({ text, problems, isReadOnly, onChange, area }: EditorProps) {
  const [caretLine, setCaretLine] = useState(1);
  const follow = ({
    currentTarget: { value, selectionStart },
  }: {
    currentTarget: HTMLTextAreaElement;
  }): void => setCaretLine(value.slice(0, selectionStart).split("\n").length);
  // A hint lies over the next lines, so it gives way when they are being edited.
  const explained =
    problems.find(({ line }) => line === caretLine) ??
    problems.find(({ line }) => line > caretLine || line < caretLine - 3);
  return (
    <div class="editor">
      <ol aria-hidden="true">
        {text.split(/\r?\n/).map((line, index) => (
          <li class={problems.some((problem) => problem.line === index + 1) ? "faulty" : undefined}>
            {coloured(line)}
            {explained?.line === index + 1 && (
              <div class="hint">{`${explained.message} ${explained.fix}`}</div>
            )}
          </li>
        ))}
      </ol>
      <textarea
        ref={area}
        aria-label="Policy YAML"
        aria-invalid={problems.length > 0}
        spellcheck={false}
        readOnly={isReadOnly}
        value={text.replaceAll("\r\n", "\n")}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
        onKeyUp={follow}
        onClick={follow}
      />
    </div>
  );
}
