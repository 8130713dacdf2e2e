function editDistance(left: string, right: string): number {
  let above = Array.from({ length: right.length + 1 }, (_, index) => index);
  for (let row = 0; row < left.length; row++) {
    const current = [row + 1];
    for (let column = 0; column < right.length; column++) {
      const change = above[column] + (left[row] === right[column] ? 0 : 1);
      current.push(Math.min(change, above[column + 1] + 1, current[column] + 1));
    }
    above = current;
  }
  return above[right.length];
}

/** The fix for a word that is not among `choices`: the nearest one, or else a list of them. */
export function suggest(word: string, choices: readonly string[]): string {
  const wanted = word.slice(0, 64).toLowerCase();
  const [nearest] = choices
    .map((choice) => ({ choice, distance: editDistance(wanted, choice.toLowerCase()) }))
    .sort((left, right) => left.distance - right.distance);
  if (nearest !== undefined && nearest.distance <= Math.min(3, wanted.length / 2.5))
    return `Did you mean "${nearest.choice}"?`;
  return `Use one of: ${choices.slice(0, 20).join(", ")}${choices.length > 20 ? ", …" : "."}`;
}
