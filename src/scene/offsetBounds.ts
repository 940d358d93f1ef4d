import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Block, Port } from "../graph/babylon.js";
import type { Build } from "../graph/build.js";
import { Given, givenValue, unwiredAttribute } from "../graph/derive/given.js";
import { Lifter } from "../graph/derive/lifter.js";
import { blocksOf, feedOf, isA } from "../graph/links.js";
import { finalPosition, isInWorldSpace, isWorldMatrix, matrixOf, transformsTo } from "../graph/space.js";
import { Stage } from "../graph/stage.js";
import { type Vec, xyz } from "../shader/maths.js";
import type { Node, Range } from "../shader/node.js";
import { Bounds, difference } from "../shader/range.js";
import { GeometryFacts } from "./geometryFacts.js";
import { provideKind } from "./slopeAttributes.js";

/** How far vertices can move along x, y and z: first in local space, then in world space. */
export interface Offsets {
    readonly local: readonly Range[];
    readonly world: readonly Range[];
}

const STILL: readonly Range[] = [
    [0, 0],
    [0, 0],
    [0, 0],
];
const ATTRIBUTES = ["position", "normal", "tangent", "color", "uv", "uv2"];

/** The local and the world offset of the material's vertices, as six expressions. */
function offsetsOf(position: Port, stage: Stage, blocks: Block[]): Vec | undefined {
    const [toWorld, ...others] = transformsTo(position);
    if (others.length || (toWorld && !isWorldMatrix(matrixOf(toWorld)))) return undefined;
    const lifter = Lifter.of(stage);
    const morphed = blocks.find((block) => isA(block, "MorphTargetsBlock"))?.outputs[0];
    const between = (moved: Port, rest: Vec): Vec => xyz(lifter.valueOf(moved)).map((value, i) => difference(value, rest[i]));
    const local = between(
        toWorld ? feedOf(toWorld, "vector")! : position,
        morphed?.hasEndpoints ? givenValue(morphed, stage) : unwiredAttribute("position", stage),
    );
    return [...local, ...(toWorld ? between(position, lifter.valueOf(toWorld.outputs[0])) : [0, 0, 0])];
}

/** Bounds on how far one build of a material moves vertices: as given by `maxOffset`, or else worked out from its graph. */
export class OffsetBounds {
    private readonly stage: Stage;
    private readonly bounds?: Bounds;
    private readonly rebuilders: (Block & { maxOffset: number })[];
    private readonly uniforms: Node[];
    private readonly lastSeen: Float64Array;
    private given?: Offsets;
    /** By geometry, then by a bound on the mesh's scale. */
    private measured = new WeakMap<object, Map<number, Offsets | null>>();

    constructor(private readonly build: Build) {
        const blocks = blocksOf(build.material);
        const position = finalPosition(build.material);
        this.stage = Stage.of(build.vertex);
        this.rebuilders = blocks.filter((block) => isA(block, "RebuildNormalBlock")) as typeof this.rebuilders;
        try {
            const offsets = position && offsetsOf(position, this.stage, blocks);
            this.bounds = offsets && new Bounds(offsets);
        } catch {
            // A graph that cannot be lifted still draws. Its meshes are not culled.
        }
        this.uniforms = this.bounds?.sources.filter((node) => !node.traits.isVariable) ?? [];
        this.lastSeen = new Float64Array(2 * this.uniforms.length + 1);
    }

    /** Call once a frame: it forgets what the material's values have outdated. */
    refresh(): void {
        const giver = this.rebuilders.find(hasMaxOffset);
        const reach = giver?.maxOffset ?? 0;
        if (this.note(0, reach)) {
            const box = STILL.map((): Range => [-reach, reach]);
            this.given = giver && (isInWorldSpace(feedOf(giver, "position")!) ? { local: STILL, world: box } : { local: box, world: STILL });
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
    of(geometry: Geometry, largestScale: number): Offsets | null {
        if (this.given || !this.bounds) return this.given ?? null;
        const facts = GeometryFacts.of(geometry);
        const version = facts.get<object>("version") ?? facts.keep("version", ATTRIBUTES, {});
        if (!this.measured.has(version)) this.measured.set(version, new Map());
        const byScale = this.measured.get(version)!;
        const scale = 2 ** Math.ceil(Math.log2(largestScale) - 1e-6);
        if (!byScale.has(scale)) byScale.set(scale, this.measure(this.bounds, facts, scale));
        return byScale.get(scale)!;
    }

    private measure(bounds: Bounds, facts: GeometryFacts, scale: number): Offsets | null {
        const given = Given.of(this.build);
        given.rangeOfAttribute = ({ attribute, component }): Range => {
            provideKind(facts.geometry, attribute);
            return facts.extent(attribute)[component];
        };
        given.rangeOfAxis = [-scale, scale];
        const ranges = bounds.measure();
        given.forgetMesh();
        return ranges.flat().every(Number.isFinite) ? { local: ranges.slice(0, 3), world: ranges.slice(3) } : null;
    }

    private note(slot: number, value: number): boolean {
        const hasChanged = !Object.is(this.lastSeen[slot], value);
        this.lastSeen[slot] = value;
        return hasChanged;
    }
}

const hasMaxOffset = (block: { maxOffset: number }): boolean => block.maxOffset > 0;
