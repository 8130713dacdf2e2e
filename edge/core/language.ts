export type Language = "en" | "zh";

const LONGEST_HEADER = 200;

/** Of the languages that the built-in pages speak, the one that an Accept-Language header prefers. */
export function preferredLanguage(header: string): Language {
  let preferred: Language = "en";
  if (header.indexOf("zh") < 0 && header.indexOf("ZH") < 0) return preferred;
  let highest = 0;
  for (const range of header.substring(0, LONGEST_HEADER).toLowerCase().split(",")) {
    const language = range.trim().split(";")[0].split("-")[0];
    const weightAt = range.indexOf("q=");
    const weight = weightAt < 0 ? 1 : Number(range.substring(weightAt + 2));
    if ((language === "en" || language === "zh") && weight > highest) {
      preferred = language;
      highest = weight;
    }
  }
  return preferred;
}
