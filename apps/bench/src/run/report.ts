import { plotSvg } from "@lwpir/io/plot";
import Mustache from "mustache";
import { gridOf, shown } from "../rows.ts";
import type { SuiteRecord } from "./record.ts";

const TEMPLATE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="content-security-policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>lwpir bench</title>
<style>
  body { font: 15px/1.45 system-ui, sans-serif; color: #1a1a1a; background: #fff; max-width: 84rem; margin: 2rem auto; padding: 0 1rem }
  h2 { margin: 3rem 0 0; padding-top: 1rem; border-top: 1px solid #ccc }
  h3 { font-size: 1rem; margin: 1.5rem 0 .3rem }
  .scroll { overflow-x: auto }
  table { border-collapse: collapse; font-variant-numeric: tabular-nums }
  th, td { padding: .15rem .7rem; text-align: left; border-bottom: 1px solid #e4e4e4 }
  th { vertical-align: bottom; border-color: #888 }
  img { max-width: 100%; vertical-align: top; margin-top: 1rem }
  small { color: #555 }
  .skipped { color: #8a5a00 } .failed { color: #b00020 }
</style>
<h1>lwpir bench</h1>
<p>Figures labelled as published are copied from the papers, and those labelled as recorded from earlier runs of other libraries. Every other figure was computed in the run that its section names.</p>
<div class="scroll"><table>
  <tr><th>Suite<th>Status<th>Subject
  {{#suites}}<tr><td><a href="#{{name}}">{{name}}</a><td class="{{status}}">{{status}}{{#reduced}}, reduced{{/reduced}}<td>{{about}}{{/suites}}
</table></div>
{{#suites}}
<h2 id="{{name}}">{{about}}</h2>
<small><code>pnpm bench {{name}}{{#quick}} --quick{{/quick}}</code> · {{date}} · {{seconds}} s · {{hardware}} · {{backend}} backend</small>
{{#reason}}<p class="{{status}}">This suite {{verb}}. {{reason}}</p>{{/reason}}
<div>{{#charts}}<img alt="{{title}}" src="data:image/svg+xml;base64,{{{svg}}}">{{/charts}}</div>
{{#tables}}
<h3>{{title}}</h3>
<div class="scroll"><table><tr>{{#columns}}<th>{{.}}{{/columns}}{{#rows}}<tr>{{#cells}}<td>{{.}}{{/cells}}{{/rows}}</table></div>
{{/tables}}
{{/suites}}
</html>
`;

function viewOf({ outcome, seconds, date, ...record }: SuiteRecord): object {
  const common = { ...record, seconds: seconds.toFixed(1), date: date.slice(0, 10) };
  if ("skipped" in outcome) return { ...common, status: "skipped", verb: "was skipped", reason: outcome.skipped };
  if ("failed" in outcome) return { ...common, status: "failed", verb: "failed", reason: outcome.failed };
  return {
    ...common,
    status: "ran",
    reduced: record.quick,
    // As an image, a chart keeps its styles to itself.
    charts: Object.entries(outcome.charts ?? {}).map(([file, chart]) => ({
      title: chart.title ?? file,
      svg: Buffer.from(plotSvg(chart)).toString("base64"),
    })),
    tables: outcome.tables.map(({ title, rows }) => {
      const { columns, cells } = gridOf(rows);
      return { title, columns, rows: cells.map((row) => ({ cells: row.map((cell) => String(shown(cell))) })) };
    }),
  };
}

/** One page with every table and chart, which needs no other file. */
export function reportHtml(records: readonly SuiteRecord[]): string {
  return Mustache.render(TEMPLATE, { suites: records.map(viewOf) });
}
