/**
 * Builds a surface graph for a stock material: its sockets end in variables that the host reads, and its lighting is
 * left out.
 */
import { keepComputed, rewriteCode } from "../../babylon/hostedGraph.js";
import type { Block, BuildState, Material, Port } from "../../babylon/types.js";
import { socketVariable } from "../../blocks/surface/hostValues.js";
import { PIXEL_SOCKETS } from "../../blocks/surface/pixelSockets.js";
import type { Build } from "../../graph/emit/build.js";
import { feedOf, isA } from "../../graph/query/links.js";
import { finalPosition } from "../../graph/query/space.js";
import { Stage } from "../../graph/emit/stage.js";
import { uniforms } from "../../graph/emit/uniforms.js";
import { drawInOtherPasses } from "../../scene/followVertices.js";
import { HOSTED } from "../../graph/query/hosts.js";
import { Difference } from "../../scene/displacedMeshTracker.js";
import { bakedAnimation, clipping } from "../../scene/pbr/vertexFeatures.js";
import { Phase, Programs, type SceneFeature } from "../../scene/programs.js";
import { type Vec, xyz } from "../../shader/maths.js";
import type { Printer } from "../../shader/printer.js";
import { type GraphParts, LIGHTING_BLOCKS } from "./graphParts.js";

/** Defined where the host applies the normal map in its own tangent frame, and the graph's is not needed. */
export const HOST_FRAME = "SURFACE_HOST_FRAME";

/** What a graph leaves for its host besides the sockets, and how many numbers each holds. */
export const VERTEX_RESULTS = { movedPosition: 3, movedNormal: 3, movedTangent: 3 };
export const PIXEL_RESULTS = { worldNormal: 3, unmappedNormal: 3, clearCoatWorldNormal: 3 };

function assign(printer: Printer, name: string, value: Vec): void {
    printer.line(`${socketVariable(name)} = ${printer.vector(value)};`);
}

function writeVertexResults(stage: Stage, { rebuilder, pbr, isPerPixel }: GraphParts): void {
    if (!rebuilder) return;
    const printer = stage.printer();
    const write = (name: keyof typeof VERTEX_RESULTS, port: Port): void => assign(printer, name, xyz(stage.read(port)));
    write("movedPosition", finalPosition(stage.build.material)!);
    if (isPerPixel) return;
    write("movedNormal", feedOf(pbr, "worldNormal")!);
    write("movedTangent", rebuilder.tangent);
}

function writePixelResults(stage: Stage, { end, pbr, changed, rebuilder, isPerPixel, applier }: GraphParts): void {
    const printer = stage.printer();
    const write = (name: keyof typeof PIXEL_RESULTS, port?: Port | null): unknown =>
        port && assign(printer.inner(), name, xyz(stage.read(port)));
    for (const name of changed) assign(printer, name, stage.read(end[name]).slice(0, PIXEL_SOCKETS[name].width));
    if (isPerPixel) write("unmappedNormal", rebuilder!.normal);
    write(
        "clearCoatWorldNormal",
        changed.has("clearCoatNormal") ? pbr.clearcoat.sourceBlock?.getInputByName("worldNormal") : undefined,
    );
    if (!pbr.perturbedNormal.isConnected) return;
    if (applier) printer.line(`#ifndef ${HOST_FRAME}`);
    write("worldNormal", pbr.perturbedNormal);
    if (applier) printer.line("#endif");
}

/**
 * In shadows and the other passes there is no host to test alpha, so the graph does. Each pass then gives a colour of
 * its own.
 */
function writeOtherPassOutput(stage: Stage, { end }: GraphParts, host: Material): void {
    const { build } = stage;
    const printer = stage.printer();
    const alpha = end.alpha.isConnected ? printer.vector(stage.read(end.alpha)) : "1.0";
    if (build.dependOn(() => host.needAlphaTesting())) {
        const cutOff = uniforms(
            stage,
            1,
            (values) => (values[0] = (host as { alphaCutOff?: number }).alphaCutOff ?? 0),
        );
        printer.line(`if (${alpha} < ${printer.vector(cutOff)}) { discard; }`);
    }
    const color = `${printer.type(4)}(0.0, 0.0, 0.0, ${alpha})`;
    printer.line(
        build.language === "wgsl"
            ? `var fragmentOutputsColor = ${color};\nfragmentOutputs.color = fragmentOutputsColor;`
            : `gl_FragColor = ${color};`,
    );
}

function joinOtherPasses(build: Build, { changed, discards }: GraphParts, host: Material): void {
    const blending: SceneFeature = {
        define: (defines, mesh) => defines.setValue("SURFACE_BLENDED", host.needAlphaBlendingForMesh(mesh), true),
    };
    Programs.of(build)!.add(Phase.Surface, bakedAnimation(build), clipping(build), blending);
    if (changed.has("alpha") || discards) drawInOtherPasses(build, Difference.Outline);
    else if (changed.has("emissive")) drawInOtherPasses(build, Difference.Emission);
}

/** Writes the first where `define` is defined, and the second where it is not. */
function either(state: BuildState, define: string, whereDefined: () => unknown, elsewhere: () => unknown): void {
    state.compilationString += `#ifdef ${define}\n`;
    whereDefined();
    state.compilationString += "\n#else\n";
    elsewhere();
    state.compilationString += "\n#endif\n";
}

/** Changes what the graph's plumbing writes in the next build. Gives a function that undoes it. */
export function leaveLightingToHost(parts: GraphParts, host: Material): () => void {
    const { blocks, applier, rebuilder, pbr } = parts;
    const nothing = (): void => undefined;
    const clip = blocks.find((block) => isA(block, "VertexOutputBlock"))!;
    const onlyFeeds = (block: Block | null | undefined, reader: Block): block is Block =>
        !!block && block.outputs.every((output) => output.connectedBlocks.every((other) => other === reader));
    const projection = clip.inputs[0].sourceBlock;

    function undoFor(block: Block): (() => void)[] {
        if (isA(block, ...LIGHTING_BLOCKS)) return [rewriteCode(block, nothing)];
        if (block === clip || (block === projection && onlyFeeds(projection, clip))) {
            return [rewriteCode(block, (state, writeOwn) => either(state, HOSTED, nothing, () => writeOwn(state)))];
        }
        if (block === applier && onlyFeeds(applier, pbr)) {
            return [rewriteCode(block, (state, writeOwn) => either(state, HOST_FRAME, nothing, () => writeOwn(state)))];
        }
        // The host's normal map follows the mesh's tangents, so they are rebuilt though no block reads them.
        if (block === rebuilder) return [keepComputed(rebuilder.normal), keepComputed(rebuilder.tangent)];
        return isA(block, "FragmentOutputBlock") ? [rewriteCode(block, writeEnd)] : [];
    }

    function writeEnd(state: BuildState): void {
        const stage = Stage.of(state);
        joinOtherPasses(stage.build, parts, host);
        either(stage.vertex.state, HOSTED, () => writeVertexResults(stage.vertex, parts), nothing);
        either(
            state,
            HOSTED,
            () => writePixelResults(stage, parts),
            () => writeOtherPassOutput(stage, parts, host),
        );
    }

    const undos = blocks.flatMap(undoFor);
    return () => undos.forEach((undo) => undo());
}
