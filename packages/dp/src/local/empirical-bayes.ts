import { argmax, dot, normalize, sum } from "@lwpir/infotheory";

/** Items whose estimates and standard errors are so close that one likelihood serves them all. */
interface Cell {
  readonly centre: number;
  readonly error: number;
  items: number;
}

/** A cell's likelihood at each atom of the prior from `first` on. Further away it is negligible. */
interface Band {
  readonly first: number;
  readonly likelihoods: Float64Array;
}

const EM_STEPS = 100;
const HALF_TRUSTED_ITEMS = 8;
const CELLS_PER_ERROR = 8;
const ERRORS_PER_OCTAVE = 8;
const BAND_ERRORS = 6;

function groupIntoCells(frequencies: Float64Array, errors: Float64Array): { cells: Cell[]; cellOf: Int32Array } {
  const cells: Cell[] = [];
  const known = new Map<number, number>();
  const cellOf = new Int32Array(frequencies.length).map((_, item) => {
    const level = Math.round(ERRORS_PER_OCTAVE * Math.log2(errors[item]));
    const error = 2 ** (level / ERRORS_PER_OCTAVE);
    const place = Math.round((CELLS_PER_ERROR * frequencies[item]) / error);
    const key = 1024 * place + level;
    let cell = known.get(key);
    if (cell === undefined) {
      cell = cells.push({ centre: (place * error) / CELLS_PER_ERROR, error, items: 0 }) - 1;
      known.set(key, cell);
    }
    cells[cell].items++;
    return cell;
  });
  return { cells, cellOf };
}

/** The shares that the prior may favour: both ends, the mean share, and points a fraction of an error apart near the data. */
function chooseAtoms(cells: readonly Cell[], meanShare: number): Float64Array {
  const atoms = new Set([0, meanShare, 1]);
  for (const { centre, error } of cells) {
    // Powers of two let cells of different errors share their atoms.
    const spacing = 2 ** Math.floor(Math.log2(error / 2));
    for (const side of [-1, 0, 1]) atoms.add(Math.min(1, Math.max(0, (Math.round(centre / spacing) + side) * spacing)));
  }
  return Float64Array.from(atoms).sort();
}

function bandOf({ centre, error }: Cell, atoms: Float64Array): Band {
  const nearest = Math.min(1, Math.max(0, centre));
  const first = atoms.findIndex((atom) => atom >= nearest - BAND_ERRORS * error);
  const last = atoms.findLastIndex((atom) => atom <= nearest + BAND_ERRORS * error);
  // Relative to the likelihood at the nearest possible share, so that an impossible estimate cannot underflow.
  const likelihood = (atom: number): number =>
    Math.exp(((centre - nearest) ** 2 - (centre - atom) ** 2) / (2 * error ** 2));
  return { first, likelihoods: atoms.slice(first, last + 1).map(likelihood) };
}

/**
 * The likeliest prior whose mean is `mean`, given how many items each atom explains: a weight of
 * items / (1 + λ(atom − mean)). Shares sum to 1, so the mean is known, and where noise swamps the
 * estimates it says more than they do.
 */
function priorWithMean(explained: Float64Array, atoms: Float64Array, mean: number): Float64Array {
  let [low, high] = [-1 / (1 - mean), 1 / mean];
  for (let step = 0; step < 40; step++) {
    const lambda = (low + high) / 2;
    let excess = 0;
    for (let j = 0; j < atoms.length; j++)
      excess += (explained[j] * (atoms[j] - mean)) / (1 + lambda * (atoms[j] - mean));
    if (excess > 0) low = lambda;
    else high = lambda;
  }
  return explained.map((items, j) => items / (1 + ((low + high) / 2) * (atoms[j] - mean)));
}

/** The nonparametric maximum-likelihood prior on the atoms, in numbers of items, by expectation-maximisation. */
function fitPrior(cells: readonly Cell[], bands: readonly Band[], atoms: Float64Array, mean: number): Float64Array {
  let prior: Float64Array = new Float64Array(atoms.length).fill(1);
  for (let step = 0; step < EM_STEPS; step++) {
    // The floor keeps every cell's evidence above zero.
    const explained = new Float64Array(atoms.length).fill(1e-100);
    bands.forEach(({ first, likelihoods }, c) => {
      const scale = cells[c].items / dot(likelihoods, prior.subarray(first));
      for (let j = 0; j < likelihoods.length; j++) explained[first + j] += scale * likelihoods[j] * prior[first + j];
    });
    prior = priorWithMean(explained, atoms, mean);
  }
  return prior;
}

/** The calibrated share at a cell's centre, and how fast it changes with the estimate. */
function shrink(
  { centre, error }: Cell,
  band: Band,
  allAtoms: Float64Array,
  wholePrior: Float64Array,
): { share: number; slope: number } {
  const [atoms, prior] = [allAtoms, wholePrior].map((all) =>
    all.subarray(band.first, band.first + band.likelihoods.length),
  );
  const posterior = normalize(band.likelihoods.map((likelihood, j) => likelihood * prior[j]));
  const mean = dot(posterior, atoms);
  const variance = dot(
    posterior,
    atoms.map((atom) => (atom - mean) ** 2),
  );
  // A peak of the prior that rests on a few items is mostly their noise, and pulling them to it would add error.
  const peak = atoms[argmax(posterior)];
  const itemsAtPeak = sum(prior.filter((_, j) => Math.abs(atoms[j] - peak) < error));
  const trust = 1 / (1 + (HALF_TRUSTED_ITEMS / itemsAtPeak) ** 2);
  // By Tweedie's formula, the slope of the posterior mean is its variance over that of the noise.
  return { share: centre + trust * (mean - centre), slope: 1 + trust * (variance / error ** 2 - 1) };
}

/**
 * Moves noisy estimates of shares that sum to 1 towards their posterior means, under normal noise with the given
 * positive standard errors and a prior fitted to the estimates themselves.
 */
export function posteriorShares(frequencies: Float64Array, errors: Float64Array): Float64Array {
  if (frequencies.length < HALF_TRUSTED_ITEMS) return frequencies;
  const mean = 1 / frequencies.length;
  const { cells, cellOf } = groupIntoCells(frequencies, errors);
  const atoms = chooseAtoms(cells, mean);
  const bands = cells.map((cell) => bandOf(cell, atoms));
  const prior = fitPrior(cells, bands, atoms, mean);
  const shrunk = cells.map((cell, c) => shrink(cell, bands[c], atoms, prior));
  return frequencies.map((estimate, item) => {
    const { share, slope } = shrunk[cellOf[item]];
    return share + slope * (estimate - cells[cellOf[item]].centre);
  });
}
