/** Reads curves from Godot's text resources (.tres, .tscn), formats 2 and 3. */
import type { CurvePoint } from "./remapCurve.js";

/** In characters. Scenes with embedded meshes run to a few million. */
export const MAX_GODOT_TEXT = 32 * 2 ** 20;

interface Section {
    readonly type: string;
    readonly id: string;
    readonly properties: Map<string, string>;
}

interface WrittenPoint extends Required<CurvePoint> {
    readonly written: Record<"leftSlope" | "rightSlope", string>;
}

/** What a linear tangent becomes between two points at one x, as Godot's releases and their C libraries spell it. */
const NO_SLOPE = /^[-+]?(inf|inf_neg|nan|nan\(ind\)|1\.#INF|1\.#IND)$/i;
/** Godot takes a segment this narrow as a step. */
const STEP_WIDTH = 1e-5;

const HEADER = /^\[\s*(gd_resource|gd_scene|resource|sub_resource|ext_resource|node)\b(.*)\]$/i;
const PROPERTY = /^([\w/:]+)\s*=(.*)$/;
const unquoted = (text: string): string => text.trim().replace(/^"|"$/g, "");
const fieldOf = (header: string, name: string): string =>
    unquoted(new RegExp(`\\b${name}\\s*=\\s*("[^"]*"|\\w+)`, "i").exec(header)?.[1] ?? "");

function sectionsOf(text: string): Section[] {
    const sections: Section[] = [];
    let [fileType, key] = ["", ""];
    for (const line of text.split(/\r\n?|\n/).map((raw) => raw.trim())) {
        const [, tag, fields] = HEADER.exec(line) ?? [];
        const properties = sections.at(-1)?.properties;
        const property = PROPERTY.exec(line);
        if (tag) {
            const type = fieldOf(fields, "type").toLowerCase();
            if (tag.toLowerCase() === "gd_resource") fileType = type;
            else if (tag.toLowerCase() !== "ext_resource")
                sections.push({
                    type: tag.toLowerCase() === "resource" ? fileType : type,
                    id: fieldOf(fields, "id"),
                    properties: new Map(),
                });
            key = "";
        } else if (property) {
            key = property[1].toLowerCase();
            properties?.set(key, property[2]);
        } else if (key === "_data" && !line.startsWith(";")) {
            properties?.set(key, `${properties.get(key)} ${line}`);
        }
    }
    return sections;
}

/** Each curve with what it can be called: its id and name, and whatever refers to it or to its texture. */
function namedCurves(sections: Section[]): Map<Section, string[]> {
    const referrers = new Map<string, { name: string; section: Section }[]>();
    for (const section of sections) {
        for (const [key, value] of section.properties) {
            const id = /^\s*SubResource\s*\(([^)]*)\)/i.exec(value)?.[1];
            if (id === undefined) continue;
            if (!referrers.has(unquoted(id))) referrers.set(unquoted(id), []);
            referrers.get(unquoted(id))!.push({ name: key.split("/").at(-1)!, section });
        }
    }
    const namesOf = (section: Section, depth: number): string[] => [
        ...(referrers.get(section.id) ?? [])
            .slice(0, 16)
            .flatMap(({ name, section: user }) => [
                ...(depth && user.type.startsWith("curve") ? namesOf(user, depth - 1) : []),
                name,
            ]),
        unquoted(section.properties.get("resource_name") ?? ""),
        section.id,
    ];
    return new Map(
        sections.filter(({ type }) => type === "curve").map((curve) => [curve, namesOf(curve, 1).filter(Boolean)]),
    );
}

function pick(curves: Map<Section, string[]>, wanted?: string): Section {
    if (!curves.size)
        throw new Error("it holds no Curve resource. If the curve is saved in a file of its own, read that file.");
    const matches = [...curves].filter(
        ([, names]) => wanted === undefined || names.some((name) => name.toLowerCase() === wanted.toLowerCase()),
    );
    if (matches.length === 1) return matches[0][0];
    const listed = [...curves.values()]
        .slice(0, 20)
        .map(([name]) => JSON.stringify(name ?? ""))
        .join(", ");
    throw new Error(
        `${matches.length ? `it holds ${matches.length} curves` : `it has no curve ${JSON.stringify(wanted)}`}. Name one of: ${listed}.`,
    );
}

/** Five entries a point: position, left and right slope, left and right mode. The slopes already obey the modes. */
function pointsOf(data: string): WrittenPoint[] {
    const list = data.trim();
    if (!list.startsWith("[") || !list.endsWith("]"))
        throw new Error("its _data is not a whole list in [ ]. The file may be cut short.");
    const entries = list
        .slice(1, -1)
        .split(",")
        .map((entry) => entry.trim());
    if (!entries.at(-1)) entries.pop();
    if (entries.length % 6)
        throw new Error(
            "its _data does not hold five entries for each point: Vector2(x, y), two slopes and two modes.",
        );
    return Array.from({ length: entries.length / 6 }, (_, i) => {
        const [first, second, ...rest] = entries.slice(6 * i, 6 * i + 6);
        if (!/^Vector2\s*\(/i.test(first) || !second.endsWith(")"))
            throw new Error(`point ${i} of its _data does not start with Vector2(x, y).`);
        const [x, y, leftSlope, rightSlope] = [first.slice(first.indexOf("(") + 1), second.slice(0, -1), ...rest].map(
            (entry, column) => {
                const isSlope = column === 2 || column === 3;
                if (isSlope && NO_SLOPE.test(entry)) return NaN;
                if (!entry.trim() || !Number.isFinite(Number(entry)))
                    throw new Error(
                        `point ${i} of its _data has ${JSON.stringify(entry.slice(0, 40))} where a finite number belongs.`,
                    );
                return Number(entry);
            },
        );
        return { x, y, leftSlope, rightSlope, written: { leftSlope: rest[0], rightSlope: rest[1] } };
    });
}

/**
 * Godot reads no slope across a step, nor beyond the ends, so one that is not finite does no harm there and is left
 * out.
 */
function withoutUnreadSlopes(points: readonly WrittenPoint[]): CurvePoint[] {
    return points.map(({ x, y, written, ...slopes }, i) => {
        const neighbors = { leftSlope: points[i - 1], rightSlope: points[i + 1] };
        const kept = (["leftSlope", "rightSlope"] as const).flatMap((side) => {
            if (Number.isFinite(Math.fround(slopes[side]))) return [[side, slopes[side]] as const];
            if (!neighbors[side] || Math.abs(neighbors[side].x - x) <= STEP_WIDTH) return [];
            throw new Error(
                `point ${i} of its _data has ${JSON.stringify(written[side].slice(0, 40))} for a slope, where there is no vertical step.`,
            );
        });
        return { x, y, ...Object.fromEntries(kept) };
    });
}

export function readGodotCurve(text: string, wanted?: string): CurvePoint[] {
    if (text.length > MAX_GODOT_TEXT)
        throw new Error(`it has ${text.length} characters, and the limit is ${MAX_GODOT_TEXT}.`);
    if (/^RS(RC|CC)/.test(text)) throw new Error("it is a binary resource. Save it from Godot as .tres.");
    const data = pick(namedCurves(sectionsOf(text)), wanted).properties.get("_data");
    if (data === undefined) throw new Error("its curve has no points (_data).");
    return withoutUnreadSlopes(pointsOf(data));
}
