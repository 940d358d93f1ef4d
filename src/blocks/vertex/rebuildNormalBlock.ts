import { type Block, type BuildState, type Port, Target } from "../../babylon/types.js";
import { printOutputs } from "../../graph/define/declaredBlock.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { GraphToExpression } from "../../graph/derive/graphToExpression.js";
import { rebuiltFrame, WantedTangent } from "../../graph/derive/rebuiltFrame.js";
import { shareWorkUpstreamOf } from "../../graph/derive/sharedWork.js";
import { direction, tangent } from "../../graph/define/fittingOutput.js";
import { blocksOf, dependencies, feedOf, isA, origin } from "../../graph/query/links.js";
import { float, vec3 } from "../../graph/define/ports.js";
import { amount, choice } from "../../graph/define/settings.js";
import type { Stage } from "../../graph/emit/stage.js";
import { followVertices } from "../../scene/followVertices.js";
import { OTHER_PASS } from "../../scene/passes.js";
import { fittedSlopes } from "../../scene/fittedSlopes.js";

export enum RebuildNormalStage {
    Vertex,
    Pixel,
}

const UNUSED = { normal: [0, 1, 0], tangent: [1, 0, 0, 1], stretch: 1 };

/** With PBRMaterial's flags set, a normal map finds its own frame on a mesh with no tangents. So does a stock host. */
function wantedOf(tangent: Port): WantedTangent {
    const findsOwnFrame = (reader: Block): boolean => {
        const { invertX, invertY } = reader as { invertX?: boolean | null; invertY?: boolean | null };
        return isA(reader, "ApplyNormalMapBlock") && (invertX ?? invertY) != null;
    };
    if (!tangent.hasEndpoints) return WantedTangent.None;
    return tangent.connectedBlocks.every(findsOwnFrame) ? WantedTangent.OfMesh : WantedTangent.OfMeshOrUvs;
}

export class RebuildNormalBlock extends defineBlock({
    name: "RebuildNormalBlock",
    summary: "The exact normal and tangent of a displaced surface, from one wire.",
    inputs: { position: vec3("The displaced position, from any graph, in local or world space.") },
    outputs: {
        normal: direction("The unit normal, in the space of the position.", "position"),
        tangent: tangent("The unit tangent in that space, with its handedness in w."),
        stretch: float("Displaced area over rest area: below 1 on pinched crests and in creases."),
    },
    settings: {
        stage: choice(
            "Where the normal is worked out. Per pixel it shows detail finer than the mesh.",
            "RebuildNormalStage",
            RebuildNormalStage,
            RebuildNormalStage.Vertex,
        ),
        maxOffset: amount("How far a vertex can move, for culling. At 0 it is worked out from the graph.", 0),
    },
    onBuild: followVertices,
    maths: (_inputs, block, stage) =>
        rebuiltFrame(block.position.connectedPoint!, stage, fittedSlopes(stage), wantedOf(block.tangent)),
}) {
    constructor(name?: string) {
        super(name);
        this._setInitialTarget(Target.Vertex);
        this.position.target = Target.Vertex;
        for (const output of this.outputs) {
            Object.defineProperty(output, "target", {
                get: () => (this.isPerPixel ? Target.Fragment : Target.VertexAndFragment),
            });
        }
    }

    private get isPerPixel(): boolean {
        return this.stage === RebuildNormalStage.Pixel;
    }

    /** Per pixel, it still has the vertex shader build its position. */
    override get target(): Target {
        return this.isPerPixel ? Target.VertexAndFragment : Target.Vertex;
    }

    override set target(_target: Target) {}

    override initialize(state: BuildState): void {
        super.initialize(state);
        if (this.position.connectedPoint)
            shareWorkUpstreamOf(this.position.connectedPoint, state.sharedData.nodeMaterial);
    }

    protected override emit(stage: Stage): void {
        if (this.isPerPixel && !stage.isFragment) {
            followVertices(stage.build);
            if (!this.outputs.some((output) => output.isConnectedInVertexShader)) return;
        }
        const printer = GraphToExpression.of(stage).printer.inner();
        if (this.shapesTheMesh(stage)) return super.emit(stage, printer);
        printer.line(`#ifndef ${OTHER_PASS}`);
        super.emit(stage, printer);
        printer.line("#else");
        printOutputs(this, printer, (output) => this.valueAt(output, UNUSED));
        printer.line("#endif");
    }

    /** Whether a shadow needs the result too, because it moves vertices further or cuts pixels out. */
    private shapesTheMesh({ build }: Stage): boolean {
        const roots = blocksOf(build.material).flatMap((block) => {
            const opacity = feedOf(block, "opacity");
            return isA(block, "VertexOutputBlock", "DiscardBlock") ? block : opacity ? origin(opacity).ownerBlock : [];
        });
        return dependencies(...roots).has(this);
    }
}
