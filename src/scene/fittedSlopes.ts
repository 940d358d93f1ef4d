/** Hands a vertex shader the fitted slopes that it reads, for each geometry that it draws. */
import type { MorphTargetManager } from "@babylonjs/core/Morph/morphTargetManager.js";
import { type AbstractMesh, type Geometry, isWebGL1 } from "../babylon/types.js";
import type { Build } from "../graph/emit/build.js";
import { GraphInputs } from "../graph/derive/graphInputs.js";
import type { FittedSlopesOf } from "../graph/derive/restSurface.js";
import { blocksOf, isA } from "../graph/query/links.js";
import type { Stage } from "../graph/emit/stage.js";
import { add, div, floor, mul, sub, type Vec } from "../shader/maths.js";
import { components, Node, type Range } from "../shader/node.js";
import type { Printer } from "../shader/printer.js";
import { extentOf, GeometryFacts } from "./geometryFacts.js";
import { hostOf } from "../graph/query/hosts.js";
import { MorphedData } from "./morphedData.js";
import { SlopeTexture, startsOf, texelsOf, VERTEX_NUMBER } from "./slopeTexture.js";

export const SLOPE_SAMPLER = "surfaceSlopes";
const LAYOUT = "surfaceSlopeLayout";
const FITTED = "fitted ";

/** What a build's vertex shader has printed a read of, in the order of its texels. */
const newList = (): string[] => [];
const attributesOf = (build: Build): string[] => build.once(attributesOf, newList);
const keyOf = (build: Build): string => FITTED + attributesOf(build).join();

const appliesMorphs = ({ material }: Build): boolean =>
    !!hostOf(material) || blocksOf(material).some((block) => isA(block, "MorphTargetsBlock"));

/** Meshes share the slopes of a geometry, unless they morph it in different ways. */
function textureFor(geometry: Geometry, build: Build, manager?: MorphTargetManager | null): SlopeTexture {
    const morphs = manager && build.once(appliesMorphs, appliesMorphs) ? manager : undefined;
    const facts = GeometryFacts.of(geometry, build);
    const key = morphs ? `${keyOf(build)} morphed by ${morphs.uniqueId}` : build.once(keyOf, keyOf);
    return (
        facts.get<SlopeTexture>(key) ??
        facts.keep(key, new SlopeTexture(facts, attributesOf(build), morphs ? new MorphedData(morphs) : undefined))
    );
}

/** Brings a mesh's slopes up to date for a build. Call it before the mesh is bound, since it may make a texture. */
export function provideSlopes(build: Build, { geometry, morphTargetManager }: AbstractMesh): void {
    if (geometry && attributesOf(build).length) textureFor(geometry, build, morphTargetManager).update();
}

/** The range of a mesh attribute's component, or of one of the numbers that are fitted. */
export function extentIn(geometry: Geometry, build: Build, attribute: string, component: number): Range {
    if (!attribute.startsWith(FITTED)) return GeometryFacts.of(geometry, build).extent(attribute)[component];
    const attributes = attributesOf(build);
    const start = startsOf(attributes)[attributes.indexOf(attribute.slice(FITTED.length))];
    const slopes = textureFor(geometry, build);
    slopes.update();
    return extentOf(slopes.data, 4 * start + component, 4 * slopes.texelsPerVertex);
}

function declareSlopes(build: Build): string {
    const { vertex, language, scene } = build;
    const declarations =
        language === "wgsl"
            ? `uniform ${LAYOUT}: vec4f;\nvar ${SLOPE_SAMPLER}: texture_2d<f32>;\n`
            : `uniform vec4 ${LAYOUT};\nuniform highp sampler2D ${SLOPE_SAMPLER};\n`;
    const needsNumbers = isWebGL1(scene.getEngine());
    // Babylon would copy a uniform's declaration to the fragment shader, where WebGPU cannot filter this texture.
    vertex._emitFunction(
        SLOPE_SAMPLER,
        `${declarations}${needsNumbers ? `attribute float ${VERTEX_NUMBER};\n` : ""}`,
        "",
    );
    vertex.uniforms.push(LAYOUT);
    vertex.samplers.push(SLOPE_SAMPLER);
    if (needsNumbers) vertex.attributes.push(VERTEX_NUMBER);
    build.onReadyCheck((mesh) => (provideSlopes(build, mesh), true));
    build.onBindMesh((effect, { geometry, morphTargetManager }) => {
        const { texture, texelsPerVertex, verticesPerRow, rows } = textureFor(geometry!, build, morphTargetManager);
        effect.setTexture(SLOPE_SAMPLER, texture ?? null);
        effect.setFloat4(LAYOUT, texelsPerVertex, verticesPerRow, 1 / verticesPerRow, rows);
    });
    return language === "wgsl" ? `uniforms.${LAYOUT}` : LAYOUT;
}

/** Where a vertex's first texel lies, and the texture's size. */
function placeOfVertex(stage: Stage): Vec {
    const { build } = stage;
    const [texelsPerVertex, verticesPerRow, rowsPerVertex, rows] = stage.lazy(4, () => declareSlopes(build));
    const text =
        build.language === "wgsl"
            ? "f32(vertexInputs.vertexIndex)"
            : isWebGL1(build.scene.getEngine())
              ? VERTEX_NUMBER
              : "float(gl_VertexID)";
    const [number] = stage.lazy(1, () => text);
    const row = floor(mul(number, rowsPerVertex));
    return [
        mul(sub(number, mul(row, verticesPerRow)), texelsPerVertex),
        row,
        mul(verticesPerRow, texelsPerVertex),
        rows,
    ];
}

function fetch(stage: Stage, attribute: string, texel: number): Vec {
    const { build } = stage;
    const [x, y, ...size] = build.once(placeOfVertex, () => placeOfVertex(stage));
    const hasNoFetch = isWebGL1(build.scene.getEngine());
    const print = (printer: Printer, [first, row, step]: string[]): string => {
        const attributes = attributesOf(build);
        if (!attributes.includes(attribute)) attributes.push(attribute);
        const offset = startsOf(attributes)[attributes.indexOf(attribute)] + texel;
        if (hasNoFetch)
            return printer.declare(4, `texture2D(${SLOPE_SAMPLER}, vec2(${first} + ${offset}.0 * ${step}, ${row}))`);
        const at =
            printer.language === "wgsl"
                ? `vec2i(i32(${first}) + ${offset}, i32(${row}))`
                : `ivec2(int(${first}) + ${offset}, int(${row}))`;
        return printer.declare(
            4,
            `${printer.language === "wgsl" ? "textureLoad" : "texelFetch"}(${SLOPE_SAMPLER}, ${at}, 0)`,
        );
    };
    const whole = new Node({ print }, hasNoFetch ? [...div(add([x, y], 0.5), size), div(1, size[0])] : [x, y]);
    return components(whole, 4, (i) =>
        GraphInputs.of(build).rangeOfAttribute({ attribute: FITTED + attribute, component: 4 * texel + i }),
    );
}

/** Where a vertex shader finds fitted slopes. Only the ones that it ends up printing are fitted. */
export function fittedSlopes(stage: Stage): FittedSlopesOf {
    const texelsFor = (attribute: string): Vec =>
        Array.from({ length: texelsOf(attribute) }, (_, texel) => fetch(stage, attribute, texel)).flat();
    return (attribute, count) => stage.build.once(FITTED + attribute, () => texelsFor(attribute)).slice(0, count);
}
