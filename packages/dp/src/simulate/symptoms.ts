import { normalize, range, sum, type Distribution } from "@lwpir/infotheory";

const SYMPTOMS = [
  "fever",
  "cough",
  "fatigue",
  "headache",
  "sore-throat",
  "runny-nose",
  "aches",
  "breathless",
  "no-smell",
  "nausea",
];

/** How common each condition is, and its chance of each symptom. The figures are made up, and are no medical data. */
const CONDITIONS = {
  well: { share: 0.7, chances: [0.005, 0.03, 0.08, 0.06, 0.02, 0.04, 0.04, 0.01, 0.002, 0.01] },
  cold: { share: 0.12, chances: [0.1, 0.5, 0.3, 0.25, 0.6, 0.85, 0.1, 0.03, 0.05, 0.02] },
  allergy: { share: 0.08, chances: [0.005, 0.25, 0.2, 0.2, 0.15, 0.9, 0.03, 0.12, 0.08, 0.01] },
  influenza: { share: 0.05, chances: [0.85, 0.8, 0.85, 0.65, 0.5, 0.4, 0.75, 0.1, 0.03, 0.2] },
  covid: { share: 0.05, chances: [0.6, 0.65, 0.65, 0.45, 0.35, 0.3, 0.4, 0.3, 0.45, 0.12] },
};

/**
 * Synthetic symptom reports: the 1,024 sets of ten symptoms, labelled like "fever+cough", and how common each is.
 * Bit s of an item says whether symptom s is present. A person has one hidden condition, given which symptoms are
 * independent, so the distribution has one large peak, several small ones and a long tail.
 */
export function symptomReports(): { labels: string[]; truth: Distribution } {
  const items = range(2 ** SYMPTOMS.length);
  const has = (item: number, symptom: number): boolean => ((item >> symptom) & 1) === 1;
  const chanceOf = (item: number): number =>
    sum(
      Object.values(CONDITIONS).map(({ share, chances }) =>
        chances.reduce((product, chance, s) => product * (has(item, s) ? chance : 1 - chance), share),
      ),
    );
  return {
    labels: items.map((item) => SYMPTOMS.filter((_, s) => has(item, s)).join("+") || "none"),
    truth: normalize(items.map(chanceOf)),
  };
}
