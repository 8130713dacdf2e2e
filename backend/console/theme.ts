const KEY = "crawlbrake-theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = (): string => (prefersDark.matches ? "dark" : "light");

function apply(): void {
  document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? systemTheme();
}

export function followTheme(): void {
  apply();
  prefersDark.addEventListener("change", apply);
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme(): void {
  const other = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  if (other === systemTheme()) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, other);
  apply();
}
