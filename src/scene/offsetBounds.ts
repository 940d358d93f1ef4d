import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Block, Port } from "../babylon/types.js";
import type { Build } from "../graph/emit/build.js";
import { GraphInputs, vertexValueOf, unwiredAttribute } from "../graph/derive/graphInputs.js";
import { GraphToExpression } from "../graph/derive/graphToExpression.js";
import { blocksOf, feedOf, isA } from "../graph/query/links.js";
import { finalPosition, isInWorldSpace, isWorldMatrix, matrixOf, transformsTo } from "../graph/query/space.js";
import { Stage } from "../graph/emit/stage.js";
import { type Vec, xyz } from "../shader/maths.js";
import type { Node, Range } from "../shader/node.js";
import { Bounds, difference } from "../shader/range.js";
import { extentIn } from "./fittedSlopes.js";
import { GeometryFacts } from "./geometryFacts.js";
import { SEAMS } from "./slopeTexture.js";

/** How far vertices can move along x, y and z: first in local space, then in world space. */
export interface Offsets {
    readonly local: readonly Range[];
    readonly world: readonly Range[];
    readonly localRadius: number;
    readonly hasWorldPart: boolean;
}

function offsets(local: readonly Range[], world: readonly Range[]): Offsets {
    const radiusOf = (ranges: readonly Range[]): number =>
        Math.hypot(...ranges.map(([low, high]) => Math.max(-low, high)));
    return { local, world, localRadius: radiusOf(local), hasWorldPart: radiusOf(world) > 0 };
}

const STILL: readonly Range[] = [
    [0, 0],
    [0, 0],
    [0, 0],
];
const ATTRIBUTES = ["position", "normal", "tangent", "color", "uv", "uv2", SEAMS];

/** The local and the world offset of the material's vertices, as six expressions. */
function offsetsOf(position: Port, stage: Stage, blocks: Block[]): Vec | undefined {
    const [toWorld, ...others] = transformsTo(position);
    if (others.length || (toWorld && !isWorldMatrix(matrixOf(toWorld)))) return undefined;
    const expressions = GraphToExpression.of(stage);
    const morphed = blocks.find((block) => isA(block, "MorphTargetsBlock"))?.outputs[0];
    const between = (moved: Port, rest: Vec): Vec =>
        xyz(expressions.valueOf(moved)).map((value, i) => difference(value, rest[i]));
    const local = between(
        toWorld ? feedOf(toWorld, "vector")! : position,
        morphed?.hasEndpoints ? vertexValueOf(morphed, stage) : unwiredAttribute("position", stage),
    );
    return [...local, ...(toWorld ? between(position, expressions.valueOf(toWorld.outputs[0])) : [0, 0, 0])];
}

/**
 * Bounds on how far one build of a material moves vertices: as given by `maxOffset`, or else worked out from its graph.
 */
export class OffsetBounds {
    private readonly stage: Stage;
    private readonly bounds?: Bounds;
    private readonly rebuilders: (Block & { maxOffset: number })[];
    private readonly uniforms: Node[];
    private readonly lastSeen: Float64Array;
    private given?: Offsets;
    /** By geometry, then by the power of two that bounds the mesh's scale. */
    private measured = new WeakMap<object, Map<number, Offsets | null>>();

    private frame = -1;
    private readsScale = false;
    private lastGeometry?: Geometry;
    private lastOffsets?: Offsets;

    static of(build: Build): OffsetBounds {
        return build.once(OffsetBounds, OffsetBounds.create);
    }

    private static create(build: Build): OffsetBounds {
        return new OffsetBounds(build);
    }

    private constructor(private readonly build: Build) {
        const blocks = blocksOf(build.material);
        const position = finalPosition(build.material);
        this.stage = Stage.of(build.vertex);
        this.rebuilders = blocks.filter((block) => isA(block, "RebuildNormalBlock")) as typeof this.rebuilders;
        try {
            const expressions = position && offsetsOf(position, this.stage, blocks);
            this.bounds = expressions && new Bounds(expressions);
        } catch {
            // A graph that has no expression still draws. Its meshes are not culled.
        }
        this.uniforms = this.bounds?.sources.filter((node) => !node.traits.isVariable) ?? [];
        this.lastSeen = new Float64Array(2 * this.uniforms.length + 1);
    }

    /** Forgets what the material's values have outdated. */
    private refresh(): void {
        this.frame = this.build.scene.getFrameId();
        const giver = this.rebuilders.find(hasMaxOffset);
        const reach = giver?.maxOffset ?? 0;
        if (this.note(0, reach)) {
            const box = STILL.map((): Range => [-reach, reach]);
            this.given =
                giver && (isInWorldSpace(feedOf(giver, "position")!) ? offsets(STILL, box) : offsets(box, STILL));
        }
        if (this.given) return;

        for (const refresh of this.stage.refreshers) refresh();
        let hasChanged = false;
        for (let i = 0; i < this.uniforms.length; i++) {
            const range = this.uniforms[i].traits.range!();
            if (this.note(2 * i + 1, range[0])) hasChanged = true;
            if (this.note(2 * i + 2, range[1])) hasChanged = true;
        }
        if (hasChanged) this.measured = new WeakMap();
    }

    /** The same object for as long as it holds, or null if there is no bound. */
    of(geometry: Geometry, scalePower: number): Offsets | null {
        if (this.frame !== this.build.scene.getFrameId()) this.refresh();
        if (this.given || !this.bounds) return this.given ?? null;
        const facts = GeometryFacts.of(geometry, this.build);
        const version = facts.get("version") ?? facts.keep("version", { sources: ATTRIBUTES });
        if (!this.measured.has(version)) this.measured.set(version, new Map());
        const byScale = this.measured.get(version)!;
        if (!byScale.has(scalePower)) byScale.set(scalePower, this.measure(this.bounds, geometry, 2 ** scalePower));
        return byScale.get(scalePower)!;
    }

    /**
     * As `of`, where neither the mesh's scale nor its place plays a part, and else undefined. Meshes in a row often
     * share a geometry.
     */
    whereverPlaced(geometry: Geometry): Offsets | undefined {
        if (geometry === this.lastGeometry && this.frame === this.build.scene.getFrameId()) return this.lastOffsets;
        const offsets = this.of(geometry, 0);
        this.lastGeometry = geometry;
        return (this.lastOffsets =
            offsets && !offsets.hasWorldPart && (this.given || !this.readsScale) ? offsets : undefined);
    }

    private measure(bounds: Bounds, geometry: Geometry, scale: number): Offsets | null {
        const given = GraphInputs.of(this.build);
        given.rangeOfAttribute = ({ attribute, component }): Range =>
            extentIn(geometry, this.build, attribute, component);
        given.rangeOfAxis = (): Range => {
            this.readsScale = true;
            return [-scale, scale];
        };
        const ranges = bounds.measure();
        given.forgetMesh();
        return ranges.flat().every(Number.isFinite) ? offsets(ranges.slice(0, 3), ranges.slice(3)) : null;
    }

    private note(slot: number, value: number): boolean {
        const hasChanged = !Object.is(this.lastSeen[slot], value);
        this.lastSeen[slot] = value;
        return hasChanged;
    }
}

const hasMaxOffset = (block: { maxOffset: number }): boolean => block.maxOffset > 0;
