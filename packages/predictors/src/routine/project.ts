const MAX_INPUTS = 256;
/** The inputs that are not zero, which are about half, and where their rows start. */
const VALUES = new Float64Array(MAX_INPUTS);
const ROWS = new Int32Array(MAX_INPUTS);

/** `sum = base + inputs × matrix`. Most of a prediction's time goes here, so eight sums stay in registers. */
export function project(
  sum: Float64Array,
  base: Float64Array,
  inputs: readonly number[],
  matrix: Float64Array,
): void {
  const width = sum.length;
  let count = 0;
  for (let index = 0; index < inputs.length; index++) {
    const input = inputs[index] ?? 0;
    VALUES[count] = input;
    ROWS[count] = index * width;
    count += Number(input !== 0);
  }
  for (let unit = 0; unit < width; unit += 8) {
    let a = 0,
      b = 0,
      c = 0,
      d = 0,
      e = 0,
      f = 0,
      g = 0,
      h = 0;
    for (let index = 0; index < count; index++) {
      const input = VALUES[index] ?? 0;
      const at = (ROWS[index] ?? 0) + unit;
      a += input * (matrix[at] ?? 0);
      b += input * (matrix[at + 1] ?? 0);
      c += input * (matrix[at + 2] ?? 0);
      d += input * (matrix[at + 3] ?? 0);
      e += input * (matrix[at + 4] ?? 0);
      f += input * (matrix[at + 5] ?? 0);
      g += input * (matrix[at + 6] ?? 0);
      h += input * (matrix[at + 7] ?? 0);
    }
    sum[unit] = (base[unit] ?? 0) + a;
    sum[unit + 1] = (base[unit + 1] ?? 0) + b;
    sum[unit + 2] = (base[unit + 2] ?? 0) + c;
    sum[unit + 3] = (base[unit + 3] ?? 0) + d;
    sum[unit + 4] = (base[unit + 4] ?? 0) + e;
    sum[unit + 5] = (base[unit + 5] ?? 0) + f;
    sum[unit + 6] = (base[unit + 6] ?? 0) + g;
    sum[unit + 7] = (base[unit + 7] ?? 0) + h;
  }
}
