/**
 * Babylon loads only COLOR_0. Blender writes that white, or with what the material shows, and its other colour
 * attributes after it.
 */
import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.pure.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { GltfJson } from "./json.js";

const { ColorKind } = VertexBuffer;
const FIRST_SET = "COLOR_0";
/** A custom attribute keeps its name in the file, where a colour set does not. */
const PAINT_ATTRIBUTE = "_PAINT";

/** Which vertex data is the paint, and what the user should know of that choice. */
export interface PaintChoice {
    readonly kind: string;
    readonly warning?: string;
}

/** A set's name in the file, from its number or its name in any letter case. */
export const setName = (paintSet: string | number): string =>
    typeof paintSet === "number" ? `COLOR_${paintSet}` : paintSet.toUpperCase();

const isWhite = (geometry: Geometry, kind: string): boolean =>
    Array.from(geometry.getVerticesData(kind) ?? []).every((channel) => channel > 0.999);

/**
 * Has the loader bring a file's other colour sets in as uv sets that the file does not use: it loads those at whatever
 * width they have.
 */
export class PaintSets {
    /** Babylon's name for the vertex data that holds each set. */
    private readonly borrowed = new Map<string, string>();

    /** Call it before the loader reads the meshes. `named` sets come first, should there be too few spare uv sets. */
    request({ meshes = [] }: GltfJson, named: readonly string[]): void {
        const lists = meshes
            .flatMap(({ primitives = [] }) => primitives)
            .flatMap(({ attributes, extensions }) => [
                attributes ?? {},
                extensions?.KHR_draco_mesh_compression?.attributes ?? {},
            ]);
        const present = new Set(lists.flatMap((attributes) => Object.keys(attributes)));
        const colorSets = [...present].filter((name) => /^COLOR_\d+$/.test(name)).sort();
        const wanted = [...new Set([...named, PAINT_ATTRIBUTE, ...colorSets])].filter(
            (name) => name !== FIRST_SET && present.has(name),
        );
        const spares = [5, 4, 3, 2, 1].filter((index) => !present.has(`TEXCOORD_${index}`));
        wanted.slice(0, spares.length).forEach((name, i) => {
            this.borrowed.set(name, `uv${spares[i] + 1}`);
            for (const attributes of lists)
                if (attributes[name] !== undefined) attributes[`TEXCOORD_${spares[i]}`] = attributes[name];
        });
    }

    /**
     * Undefined where the mesh has no colours. It throws if the named set is missing, or if none is named and several
     * could be meant.
     */
    choose(geometry: Geometry, named?: string): PaintChoice | undefined {
        const sets = new Map(
            [[FIRST_SET, ColorKind] as const, ...this.borrowed].filter(
                ([, kind]) => (geometry.getVertexBuffer(kind)?.getSize() ?? 0) >= 3,
            ),
        );
        if (!sets.size) return undefined;
        const names = [...sets.keys()].sort();
        if (named && !sets.has(named))
            throw new Error(`it has no colour set ${named}. There are: ${names.join(", ")}.`);
        const painted = names.filter((name) => !isWhite(geometry, sets.get(name)!));
        const certain = named ?? (sets.has(PAINT_ATTRIBUTE) ? PAINT_ATTRIBUTE : undefined);
        if (certain) {
            const losesFirst = certain !== FIRST_SET && painted.includes(FIRST_SET);
            return {
                kind: sets.get(certain)!,
                warning: losesFirst ? `${certain} is its paint, so it is no longer tinted by ${FIRST_SET}.` : undefined,
            };
        }
        if (!painted.length)
            return { kind: sets.get(names[0])!, warning: "its colours are all white, which paints every layer." };
        const kind = sets.get(painted[0])!;
        if (painted.length === 1) return { kind };
        const doubt = `any of ${painted.join(", ")} could be its paint. Name one in the rule, as in "paintSet": "${painted.at(-1)}".`;
        // An exporter can be told to put the paint first, so that is a fair guess. Among the later sets there is none.
        if (painted[0] === FIRST_SET) return { kind, warning: `${doubt} ${FIRST_SET} is used.` };
        throw new Error(doubt);
    }

    /** Makes the chosen set the geometry's colours, and gives the borrowed uv sets back. */
    settle(geometry: Geometry, choice?: PaintChoice): void {
        if (choice && choice.kind !== ColorKind) {
            geometry.setVerticesData(
                ColorKind,
                geometry.getVerticesData(choice.kind)!,
                false,
                geometry.getVertexBuffer(choice.kind)!.getSize(),
            );
        }
        for (const kind of this.borrowed.values())
            if (geometry.isVerticesDataPresent(kind)) geometry.removeVerticesData(kind);
    }
}
