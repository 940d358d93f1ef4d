import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.pure.js";
import type { AbstractMesh, Mesh } from "../graph/babylon.js";
import type { Range } from "../shader/node.js";
import type { OffsetBounds, Offsets } from "./offsetBounds.js";

const AXES = ["x", "y", "z"] as const;
const moves = ([low, high]: Range): boolean => low !== 0 || high !== 0;

/** The longest axis of the matrices in an array. */
function largestScale(matrices: ArrayLike<number>, count: number): number {
    let largest = 0;
    for (let at = 0; at < 16 * count; at += 4) {
        if (at % 16 !== 12) largest = Math.max(largest, matrices[at] ** 2 + matrices[at + 1] ** 2 + matrices[at + 2] ** 2);
    }
    return Math.sqrt(largest);
}

/** Keeps one mesh's bounding box around its displaced vertices, for culling and for fitting shadow maps. */
export class GrownBounds {
    private readonly rest = { minimum: new Vector3(), maximum: new Vector3() };
    private readonly grown = { minimum: new Vector3(NaN, NaN, NaN), maximum: new Vector3() };
    private offsets?: Offsets | null;
    private placement = -1;
    private instanceScale = 1;
    private forcesSelection = false;
    private unsorted?: AbstractMesh[];

    constructor(private readonly mesh: AbstractMesh) {}

    update(bounds: OffsetBounds): void {
        const { mesh } = this;
        const wasReplaced = this.adoptNewBounds();
        const world = mesh.computeWorldMatrix();
        const offsets = bounds.of(mesh.geometry!, largestScale(world.m, 1) * this.instanceScale);
        // Babylon culls the parts of a mesh by boxes of their own.
        this.forceSelection(!offsets || mesh.subMeshes.length > 1);
        this.leaveOctree(mesh.getScene().selectionOctree?.dynamicContent);
        const hasMoved = world.updateFlag !== this.placement && !!offsets?.world.some(moves);
        if (wasReplaced || hasMoved || offsets !== this.offsets) this.grow(offsets, world);
    }

    restore(): void {
        this.adoptNewBounds();
        this.forceSelection(false);
        const listed = this.unsorted?.indexOf(this.mesh) ?? -1;
        if (listed >= 0) this.unsorted!.splice(listed, 1);
        this.grow(null, this.mesh.getWorldMatrix());
    }

    /** Bounds that are not the ones last written here were refreshed by Babylon or the user, and are the new rest. */
    private adoptNewBounds(): boolean {
        const { minimum, maximum } = this.mesh.getBoundingInfo();
        if (minimum.equals(this.grown.minimum) && maximum.equals(this.grown.maximum)) return false;
        this.rest.minimum.copyFrom(minimum);
        this.rest.maximum.copyFrom(maximum);
        const thin = this.mesh.hasThinInstances ? (this.mesh as Mesh)._thinInstanceDataStorage : undefined;
        this.instanceScale = thin?.matrixData ? largestScale(thin.matrixData, thin.instancesCount) : 1;
        return true;
    }

    /** An octree sorts meshes by the bounds that they had when it was built, apart from those on this list. */
    private leaveOctree(unsorted: AbstractMesh[] | undefined): void {
        if (unsorted === this.unsorted) return;
        this.unsorted = unsorted;
        unsorted?.push(this.mesh);
    }

    private forceSelection(isForced: boolean): void {
        if (isForced === this.forcesSelection || (isForced && this.mesh.alwaysSelectAsActiveMesh)) return;
        this.mesh.alwaysSelectAsActiveMesh = this.forcesSelection = isForced;
    }

    private grow(offsets: Offsets | null, world: Matrix): void {
        const { mesh, rest, grown } = this;
        this.offsets = offsets;
        this.placement = world.updateFlag;
        const reach = offsets && this.inLocalSpace(offsets, world);
        AXES.forEach((axis, i) => {
            grown.minimum[axis] = rest.minimum[axis] + Math.min(0, reach?.[i][0] ?? 0);
            grown.maximum[axis] = rest.maximum[axis] + Math.max(0, reach?.[i][1] ?? 0);
        });
        mesh.getBoundingInfo().reConstruct(grown.minimum, grown.maximum, world);
    }

    private inLocalSpace({ local, world }: Offsets, matrix: Matrix): Range[] {
        // Bones and thin instances turn a local offset any way.
        const radius = Math.hypot(...local.map(([low, high]) => Math.max(-low, high))) * this.instanceScale;
        const isTurned = this.mesh.hasThinInstances || !!this.mesh.skeleton;
        const toLocal = Matrix.Invert(matrix).m;
        return AXES.map((_, axis) => {
            let [low, high] = isTurned ? [-radius, radius] : local[axis];
            world.forEach((range, from) => {
                const ends = range.map((end) => end * toLocal[4 * from + axis]);
                low += Math.min(...ends);
                high += Math.max(...ends);
            });
            return [low, high];
        });
    }
}
