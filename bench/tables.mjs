/** Lays figures out as one table for each section. The page, the terminal and the docs all show these. */
const SIZES = ["small", "×10"];

const number = (value) =>
    Math.abs(value) >= 100 || !value ? String(Math.round(value)) : value.toPrecision(Math.abs(value) < 1 ? 2 : 3);
const misses = ({ value, atMost }) => atMost !== undefined && !(value <= atMost);
/** A miss that the scatter between rounds could explain. */
const isClose = ({ least, atMost }) => least <= atMost;

export function groupBy(items, keyOf) {
    const groups = new Map();
    for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
    return [...groups];
}

function cellOf(figure) {
    if (!figure) return "";
    const { value, ours, theirs, unit } = figure;
    const text =
        theirs === undefined
            ? `${number(value)} ${unit}`
            : `${value.toFixed(2)} (${number(ours)}/${number(theirs)}${unit === "ms" ? "" : ` ${unit}`})`;
    return misses(figure) ? `${text} ${isClose(figure) ? "≈" : "✗"}` : text;
}

function targetOf(figures) {
    const [{ atMost }] = figures;
    if (atMost === undefined) return "";
    const missed = figures.filter(misses);
    const verdict = !missed.length
        ? "met"
        : missed.every(isClose)
          ? "within noise"
          : `missed in ${missed.length} of ${figures.length}`;
    return `≤ ${Number(atMost.toFixed(2))}: ${verdict}`;
}

/** Each table is a title and its rows, the first of them the heading. */
export function tablesOf(figures) {
    const columns = groupBy(figures, ({ backend }) => backend).flatMap(([backend]) =>
        SIZES.map((_, size) => ({ backend, size })),
    );
    const heading = [
        "Case",
        "Compared with",
        ...columns.map(({ backend, size }) => `${backend}, ${SIZES[size]}`),
        "Target",
    ];
    return groupBy(figures, ({ section }) => section).map(([title, inSection]) => {
        const rows = groupBy(inSection, ({ name }) => name).flatMap(([name, inCase]) =>
            groupBy(inCase, (figure) => figure.title).map(([compared, row], i) => {
                const cells = columns.map(({ backend, size }) =>
                    cellOf(row.find((figure) => figure.backend === backend && figure.size === size)),
                );
                return [i ? "" : name, compared, ...cells, targetOf(row)];
            }),
        );
        return { title, rows: [heading, ...rows] };
    });
}

export function markdownOf(figures) {
    const line = (cells) => `| ${cells.join(" | ")} |`;
    return tablesOf(figures)
        .map(({ title, rows: [heading, ...rows] }) =>
            [`### ${title}\n`, ...[heading, heading.map(() => "---"), ...rows].map(line)].join("\n"),
        )
        .join("\n\n");
}
