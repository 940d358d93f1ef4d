import { materialOf, subMaterialsOf, watchGeometry } from "../babylon/meshes.js";
import type { AbstractMesh, Geometry, Material, Scene } from "../babylon/types.js";
import type { VertexArray } from "../geometry/weld.js";
import type { Build } from "../graph/emit/build.js";
import type { Range } from "../shader/node.js";
import { wornAs } from "../graph/query/hosts.js";

/** Something that was worked out from vertex data. */
export interface Fact {
    /** The attributes that it came from. */
    readonly sources: readonly string[];
    /** With this it stays when one of those changes, and is told so. */
    outdate?(): void;
    dispose?(): void;
}

const byScene = new WeakMap<Scene, Map<Geometry, GeometryFacts>>();

function factsIn(scene: Scene): Map<Geometry, GeometryFacts> {
    if (!byScene.has(scene)) {
        byScene.set(scene, new Map());
        scene.onAfterRenderObservable.add(() =>
            byScene.get(scene)!.forEach((facts) => facts.lastUse === scene.getFrameId() || facts.disposeIfUnworn()),
        );
    }
    return byScene.get(scene)!;
}

/** As a material goes, so does what only it needed. */
const releaseAtEnd = (build: Build): void =>
    build.onEnd(() => factsIn(build.scene).forEach((facts) => facts.disposeIfUnworn()));

/**
 * What has been worked out from a geometry's vertex data, kept until that data changes or no material of ours draws it.
 */
export class GeometryFacts {
    lastUse = -1;
    private readonly known = new Map<string, Fact>();
    private readonly materials = new Set<Material>();
    private readonly stopWatching: () => void;
    private indices: unknown;

    static of(geometry: Geometry, build: Build): GeometryFacts {
        const all = factsIn(build.scene);
        if (!all.has(geometry)) all.set(geometry, new GeometryFacts(geometry));
        const facts = all.get(geometry)!;
        build.once(releaseAtEnd, releaseAtEnd);
        facts.materials.add(wornAs(build.material));
        facts.lastUse = build.scene.getFrameId();
        // Freeing the cached data empties the indices, and changes nothing that is drawn.
        const indices = geometry.getIndices();
        if (facts.indices !== indices && indices?.length) facts.outdate();
        facts.indices = indices;
        return facts;
    }

    private constructor(readonly geometry: Geometry) {
        this.stopWatching = watchGeometry(geometry, (kind) => this.outdate(kind));
    }

    get<F extends Fact>(key: string): F | undefined {
        return this.known.get(key) as F | undefined;
    }

    keep<F extends Fact>(key: string, fact: F): F {
        this.known.set(key, fact);
        return fact;
    }

    /** With no kind, all of the data has changed. */
    outdate(kind?: string): void {
        for (const [key, fact] of this.known) {
            if (kind && !fact.sources.includes(kind)) continue;
            if (fact.outdate) fact.outdate();
            else this.known.delete(key);
        }
    }

    read(attribute: string): VertexArray | undefined {
        const values = this.geometry.getVerticesData(attribute);
        return values ? { values, width: this.geometry.getVertexBuffer(attribute)!.getSize() } : undefined;
    }

    /** The range of each component. Colours are 0 to 1, which also covers the ones that a mesh lacks. */
    extent(attribute: string): Range[] {
        const key = `extent of ${attribute}`;
        const measure = (): Range[] => {
            const { values, width } = this.read(attribute) ?? { values: [], width: 0 };
            return [0, 1, 2, 3].map((component) => (component < width ? extentOf(values, component, width) : [0, 1]));
        };
        return (
            this.get<Fact & { ranges: Range[] }>(key) ?? this.keep(key, { sources: [attribute], ranges: measure() })
        ).ranges;
    }

    disposeIfUnworn(): void {
        const { geometry, materials } = this;
        const isWorn = (mesh: AbstractMesh): boolean =>
            (subMaterialsOf(mesh.material) ?? [materialOf(mesh)]).some((material) => materials.has(material!));
        // Facts of a geometry whose data has been freed could not be worked out again.
        if (
            !geometry.isDisposed() &&
            (geometry.meshes.some(isWorn) || !geometry.getVertexBuffer("position")?.getData())
        )
            return;
        for (const fact of this.known.values()) fact.dispose?.();
        this.stopWatching();
        factsIn(geometry.getScene()).delete(geometry);
    }
}

/** The range of every `stride`th value, from the one at `first`. */
export function extentOf(values: ArrayLike<number>, first: number, stride: number): Range {
    let low = Infinity;
    let high = -Infinity;
    for (let i = first; i < values.length; i += stride) {
        low = Math.min(low, values[i]);
        high = Math.max(high, values[i]);
    }
    return [low, high];
}
