/** A bar chart of the figures whose target is to beat stock by some margin, at the large size. */
import { groupBy } from "./tables.mjs";

const [LABELS, UNIT, ROW, BAR, TOP] = [560, 300, 30, 11, 56];
const COLORS = ["#2a6fbb", "#e08a1e"];

const text = (x, y, words, style = "") => `<text x="${x}" y="${y}" ${style}>${words.replace(/[`<&]/g, "")}</text>`;
const box = (x, y, width, height, fill) =>
    `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}"/>`;
const xOf = (ratio) => Math.round(LABELS + UNIT * Math.max(0, Math.min(ratio, 1.25)));

export function chartOf(figures) {
    const shown = figures.filter(({ size, atMost, theirs }) => size === 1 && atMost < 1 && theirs !== undefined);
    const backends = groupBy(shown, ({ backend }) => backend).map(([backend]) => backend);
    const rows = groupBy(shown, ({ name, title }) => `${name}: ${title}`);
    const [width, height] = [xOf(Infinity) + 40, TOP + ROW * rows.length + 10];

    const bars = rows.flatMap(([label, row], i) => {
        const top = TOP + ROW * i;
        const ofBackends = row.flatMap(({ backend, value }) => {
            const at = backends.indexOf(backend);
            return [
                box(LABELS, top + at * BAR, xOf(value) - LABELS, BAR - 1, COLORS[at]),
                text(
                    Math.max(xOf(value), xOf(row[0].atMost)) + 6,
                    top + at * BAR + 9,
                    value.toFixed(2),
                    'font-size="10"',
                ),
            ];
        });
        return [
            text(LABELS - 8, top + 15, label, 'text-anchor="end"'),
            ...ofBackends,
            box(xOf(row[0].atMost), top - 2, 2, 2 * BAR + 3, "#000"),
        ];
    });
    return [
        `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="13">`,
        box(0, 0, width, height, "#fff"),
        text(
            12,
            22,
            "Our time over that of stock blocks. Shorter is better; the black mark is the target.",
            'font-weight="bold"',
        ),
        ...backends.map((backend, i) =>
            text(LABELS + 80 * i, TOP - 12, backend, `fill="${COLORS[i]}" font-weight="bold"`),
        ),
        box(xOf(1), TOP - 6, 1, ROW * rows.length + 6, "#999"),
        text(xOf(1), TOP - 12, "stock", 'text-anchor="middle"'),
        ...bars,
        "</svg>\n",
    ].join("\n");
}
