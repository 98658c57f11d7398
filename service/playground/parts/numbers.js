export const rounded = (number) => String(Number(number.toPrecision(3)));
export const percent = (share) => `${rounded(100 * share)}%`;
