/** Hands a vertex shader the fitted slopes that it reads, as extra attributes on each geometry that it draws. */
import { Buffer, VertexBuffer } from "@babylonjs/core/Buffers/buffer.pure.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { closeSeams } from "../geometry/seams.js";
import { SlopeFitter } from "../geometry/slopes.js";
import type { VertexArray } from "../geometry/weld.js";
import type { AbstractMesh } from "../graph/babylon.js";
import type { Build } from "../graph/build.js";
import { Given } from "../graph/derive/given.js";
import type { Fitted } from "../graph/derive/restSurface.js";
import { customAttribute } from "../graph/meshValues.js";
import type { Stage } from "../graph/stage.js";
import type { Vec } from "../shader/maths.js";
import { GeometryFacts } from "./geometryFacts.js";

const SLOPE_KIND = /^slope_(\w+)_\d$/;
const SPACING = "spacing";
export const SEAMS = "seams";
const kindOf = (attribute: string, row: number): string => `slope_${attribute}_${row}`;
const attributesAmong = (kinds: readonly string[]): string[] => [...new Set(kinds.flatMap((kind) => SLOPE_KIND.exec(kind)?.[1] ?? []))];
const shaderWidth = (attribute: string): number => (attribute.startsWith("uv") ? 2 : attribute === "normal" ? 3 : 4);
const rowsOf = (attribute: string): number => (attribute === SPACING ? 1 : Math.ceil(shaderWidth(attribute) / 2));

/** A shader reads a three-component colour as four. */
function widened({ values, width }: VertexArray, to: number): VertexArray {
    if (width === to) return { values, width };
    const wide = Float32Array.from({ length: (values.length / width) * to }, (_, i) => (i % to < width ? values[Math.floor(i / to) * width + (i % to)] : 1));
    return { values: wide, width: to };
}

function fit(facts: GeometryFacts, attributes: readonly string[], kinds: readonly string[]): Float32Array {
    const { geometry } = facts;
    const stride = 4 * kinds.length;
    const count = geometry.getTotalVertices();
    const data = new Float32Array(count * stride);
    const [positions, normals] = [facts.read("position"), facts.read("normal")];
    if (!positions && count)
        Logger.Error(`Geometry ${JSON.stringify(geometry.id)} needs its vertex data to shade when displaced. Draw it once before clearing the cached data.`);
    if (!positions || !normals) return data;

    const indices = geometry.getTotalIndices() ? geometry.getIndices()! : Uint32Array.from({ length: count }, (_, i) => i);
    const surface = { count, positions: positions.values, normals: normals.values, indices };
    const offsetOf = (attribute: string): number => 4 * kinds.indexOf(kindOf(attribute, 0));
    const wanted = attributes.flatMap((attribute) => {
        const array = facts.read(attribute);
        return array ? { ...widened(array, shaderWidth(attribute)), offset: offsetOf(attribute) } : [];
    });
    if (wanted.length || attributes.includes(SPACING)) new SlopeFitter(surface, data, stride).fit(wanted, offsetOf(SPACING));
    if (attributes.includes(SEAMS)) closeSeams(surface, facts.read("uv")?.values, { data, stride, offset: offsetOf(SEAMS) });
    return data;
}

/** Fits what is missing or outdated. All rows share one buffer, because WebGPU binds at most eight. */
function provide(geometry: Geometry, needed: readonly string[]): void {
    const facts = GeometryFacts.of(geometry);
    const fitted = facts.get<string[]>("slopes");
    if (fitted && needed.every((attribute) => fitted.includes(attribute))) return;

    const attributes = [...new Set([...attributesAmong(geometry.getVerticesDataKinds()), ...needed])];
    const kinds = attributes.flatMap((attribute) => Array.from({ length: rowsOf(attribute) }, (_, row) => kindOf(attribute, row)));
    const stride = 4 * kinds.length;
    const engine = geometry.getEngine();
    const buffer = new Buffer(engine, fit(facts, attributes, kinds), false, stride);
    kinds.forEach((kind, row) =>
        geometry.setVerticesBuffer(new VertexBuffer(engine, buffer, kind, { stride, offset: 4 * row, size: 4, takeBufferOwnership: true })),
    );
    facts.keep("slopes", ["position", "normal", ...attributes.map((attribute) => (attribute === SEAMS ? "uv" : attribute))], attributes);
}

/** Makes sure that a geometry has an attribute, if it is one of ours. */
export function provideKind(geometry: Geometry, kind: string): void {
    if (SLOPE_KIND.test(kind)) provide(geometry, attributesAmong([kind]));
}

const neededBy = (build: Build): string[] => attributesAmong(build.vertex.attributes);

/** Gives a mesh the slopes that a build's vertex shader reads. */
export function provideSlopes(build: Build, { geometry }: AbstractMesh): void {
    const needed = build.once(provideSlopes, neededBy);
    if (geometry && needed.length) provide(geometry, needed);
}

/** Where a vertex shader finds fitted slopes. Only the ones that it ends up printing are fitted. */
export function fittedSlopes(stage: Stage): Fitted {
    const { build } = stage;
    build.once(fittedSlopes, () => {
        build.onReadyCheck((mesh) => (provideSlopes(build, mesh), true));
        // Babylon binds one buffer once only if its attributes come one after another. Earlier effects keep the old list.
        build.onCode(() => (build.vertex.attributes = [...build.vertex.attributes].sort((a, b) => Number(SLOPE_KIND.test(a)) - Number(SLOPE_KIND.test(b)))));
    });
    const row = (kind: string): Vec =>
        build.once(kind, () => customAttribute(stage, kind, (component) => Given.of(build).rangeOfAttribute({ attribute: kind, component })));
    return (attribute, count) =>
        Array.from({ length: rowsOf(attribute) }, (_, i) => row(kindOf(attribute, i)))
            .flat()
            .slice(0, count);
}
