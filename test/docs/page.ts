import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";

export const PAGES = globSync(["*.md", "docs/*.md"]);

export interface Example {
  heading: string;
  language: string;
  text: string;
}

/** Examples in any other language have to be run. */
const DATA = ["yaml", "json", "http", "text"];

/** A page's fenced blocks, each with the heading above it. */
export function examplesOf(file: string): Example[] {
  const parts = readFileSync(file, "utf8").matchAll(/^#+ (.*)|^ *```(\w*)\n([^]*?)^ *```/gm);
  const examples: Example[] = [];
  let heading = "";
  for (const [, title, language, text] of parts) {
    if (title === undefined) examples.push({ heading, language, text });
    else heading = title;
  }
  return examples;
}

/** Hands out a page's examples, and knows which have not been asked for. */
export class Page {
  private readonly left: Example[];

  constructor(private readonly file: string) {
    this.left = examplesOf(file);
  }

  /** The next one in this language under the heading. */
  take(heading: string, language = "sh"): string {
    const index = this.left.findIndex((each) => each.heading === heading && each.language === language);
    if (index < 0) throw new Error(`${this.file} has no further ${language} example under "${heading}"`);
    return this.left.splice(index, 1)[0].text;
  }

  unrun(): Example[] {
    return this.left.filter(({ language }) => !DATA.includes(language));
  }
}
