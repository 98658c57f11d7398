export const rounded = (number) => String(Number(number.toPrecision(3)));
export const percent = (share) => `${rounded(100 * share)}%`;

/** As the pictures word it: "mud 1, action 5". No line breaks before a count. */
export function counted(counts, features) {
  const gap = features.some((name) => /\d\s*$/.test(name)) ? "\u00a0×\u00a0" : "\u00a0";
  const terms = counts.map((count, at) => count && features[at] + gap + Number(count.toPrecision(4)));
  return terms.filter(Boolean).join(", ") || "nothing counted";
}
