import { domainSize, type Domain } from "@lwpir/dp";
import { readList } from "@lwpir/io/table";

/** The domain that `--domain` names: a number, or else a file of labels. */
export async function readDomain(text: string): Promise<Domain> {
  const domain = Number.isNaN(Number(text)) ? await readList(text) : Number(text);
  domainSize(domain);
  return domain;
}

/** The domain's values as text. */
export function labelsOf(domain: Domain): readonly string[] {
  return typeof domain === "number" ? Array.from({ length: domain }, (_, item) => String(item)) : domain;
}
