import type { GPUPicker } from "@babylonjs/core/Collisions/gpuPicker.js";
import type { ThinEffectLayer } from "@babylonjs/core/Layers/thinEffectLayer.js";
import type { Material } from "@babylonjs/core/Materials/material.pure.js";
import type { AbstractMesh, Mesh, Scene } from "../graph/babylon.js";
import type { Build } from "../graph/build.js";
import { GrownBounds } from "./grownBounds.js";
import { OffsetBounds } from "./offsetBounds.js";
import { materialOf, PartLender, partsOf } from "./partMaterials.js";
import { depthPass, layerPass, type Pass, PICKING_PASS } from "./passes.js";
import { provideSlopes } from "./slopeAttributes.js";

const followers = new WeakMap<Scene, Follower>();

/** Watches one scene while it has materials that move vertices, and keeps its passes and bounds in step with them. */
export class Follower {
    readonly pickers = new Set<GPUPicker>();
    /** By render pass id. */
    readonly passes = new Map<number, Pass>();
    private readonly builds = new Map<Material, Build>();
    private readonly meshes = new Map<AbstractMesh, { bounds: GrownBounds; material: Material; frame: number }>();
    /** The passes that draw a mesh with a material of their own unless they are given one. */
    private readonly substitutable = new Set<number>();
    private readonly lenders = new Map<AbstractMesh, PartLender>();
    private observers?: { remove(): void }[];
    private frame = -1;

    static of(scene: Scene): Follower {
        if (!followers.has(scene)) followers.set(scene, new Follower(scene));
        return followers.get(scene)!;
    }

    private constructor(private readonly scene: Scene) {}

    add(build: Build): void {
        this.builds.set(build.material, build);
        this.observers ??= [
            this.scene.onBeforeRenderTargetsRenderObservable.add(() => this.update()),
            this.scene.onAfterRenderObservable.add(() => this.lenders.forEach((lender) => lender.takeBack())),
        ];
        // First, since the build's end forgets the meshes.
        const disposal = build.material.onDisposeObservable.add(() => this.takeOffMeshes(build.material), undefined, true);
        build.onEnd(() => {
            disposal.remove();
            this.builds.delete(build.material);
            if (this.builds.size) return;
            for (const observer of this.observers ?? []) observer.remove();
            this.observers = undefined;
            for (const mesh of this.meshes.keys()) this.release(mesh);
        });
    }

    follows(material: Material | null): boolean {
        return this.builds.has(material!);
    }

    currentPass(): Pass | undefined {
        const id = this.scene.getEngine().currentRenderPassId;
        for (const picker of this.pickers) if (textureOf(picker)?.renderPassId === id) return PICKING_PASS;
        return this.passes.get(id);
    }

    private update(): void {
        if (this.frame === this.scene.getFrameId()) return;
        this.frame = this.scene.getFrameId();
        this.findPasses();
        for (const build of this.builds.values()) if (build.succeeded) boundsOf(build).refresh();
        for (const mesh of this.scene.meshes) {
            const build = mesh.geometry && mesh.subMeshes && this.buildFor(materialOf(mesh));
            if (build && build.succeeded) this.follow(mesh, build);
        }
        if (this.meshes.size) this.meshes.forEach(this.releaseIfGone, this);
    }

    private buildFor(material: Material | null): Build | undefined {
        const parts = partsOf(material);
        return this.builds.get((parts ? parts.find(this.follows, this) : material)!);
    }

    /** Babylon forgets that a mesh wears a material once a pass that drew with it ends, and would leave it on when disposed. */
    private takeOffMeshes(material: Material): void {
        for (const mesh of this.meshes.keys()) if (mesh.material === material) mesh.material = null;
    }

    private findPasses(): void {
        const living = this.scene.getEngine().getRenderPassNames();
        for (const id of this.passes.keys()) {
            if (living[id] !== undefined) continue;
            this.substitutable.delete(id);
            this.passes.delete(id);
        }
        for (const picker of this.pickers) if (!textureOf(picker)) this.pickers.delete(picker);
        for (const id in this.scene._depthRenderer) {
            const renderer = this.scene._depthRenderer[id];
            const { renderPassId } = renderer.getDepthMap();
            if (!this.passes.has(renderPassId)) this.addPass(renderPassId, depthPass(renderer));
        }
        for (const layer of this.scene.effectLayers ?? []) {
            if (!/^(Glow|Highlight)Layer$/.test(layer.getEffectName())) continue;
            const { renderPassId } = layer.mainTexture;
            const thin = (layer as unknown as { _thinEffectLayer: ThinEffectLayer })._thinEffectLayer;
            if (!this.passes.has(renderPassId)) this.addPass(renderPassId, layerPass(thin));
        }
    }

    private addPass(id: number, pass: Pass): void {
        this.passes.set(id, pass);
        this.substitutable.add(id);
    }

    private follow(mesh: AbstractMesh, build: Build): void {
        const { material } = build;
        if (this.meshes.get(mesh)?.material !== material) {
            this.release(mesh);
            this.meshes.set(mesh, { bounds: new GrownBounds(mesh), material, frame: 0 });
        }
        const followed = this.meshes.get(mesh)!;
        followed.frame = this.frame;
        followed.bounds.update(boundsOf(build));
        // A frozen material is not asked whether it is ready, which is when slopes are otherwise refitted.
        if (material.isFrozen) provideSlopes(build, mesh);
        if (!this.substitutable.size) return;
        if (partsOf(mesh.material)) return this.followParts(mesh);
        this.stopLending(mesh);
        for (const id of this.substitutable) {
            if (!mesh.getMaterialForRenderPass(id) && !this.passes.get(id)!.leavesAlone?.(mesh)) mesh.setMaterialForRenderPass(id, material);
        }
    }

    private followParts(mesh: AbstractMesh): void {
        if (!this.lenders.has(mesh)) {
            const wants = (id: number, part: Material): boolean =>
                this.substitutable.has(id) && this.follows(part) && !this.passes.get(id)!.leavesAlone?.(mesh);
            this.takeOutOfPasses(mesh, this.meshes.get(mesh)!.material);
            this.lenders.set(mesh, new PartLender(mesh, wants));
        }
        this.lenders.get(mesh)!.attach();
    }

    private stopLending(mesh: AbstractMesh): void {
        this.lenders.get(mesh)?.detach();
        this.lenders.delete(mesh);
    }

    private releaseIfGone({ frame, material }: { frame: number; material: Material }, mesh: AbstractMesh): void {
        if (frame !== this.frame && (mesh.isDisposed() || mesh.material !== material || !this.follows(material))) this.release(mesh);
    }

    private release(mesh: AbstractMesh): void {
        const followed = this.meshes.get(mesh);
        this.meshes.delete(mesh);
        this.stopLending(mesh);
        if (!followed || mesh.isDisposed()) return;
        followed.bounds.restore();
        this.takeOutOfPasses(mesh, followed.material);
    }

    private takeOutOfPasses(mesh: AbstractMesh, material: Material): void {
        for (const id of this.substitutable) if (mesh.getMaterialForRenderPass(id) === material) mesh.setMaterialForRenderPass(id, undefined);
        // That also struck the mesh from the material's own list.
        if (mesh.material?.meshMap) mesh.material.meshMap[mesh.uniqueId] = mesh;
    }
}

const textureOf = (picker: GPUPicker): { renderPassId: number } | null => (picker as unknown as { _pickingTexture: null })._pickingTexture;

const newBounds = (build: Build): OffsetBounds => new OffsetBounds(build);
const boundsOf = (build: Build): OffsetBounds => build.once(OffsetBounds, newBounds);

/** Calls `picker.setPickingList(meshes)`, so that displaced meshes are picked where they are drawn. */
export function setDisplacedPickingList(picker: GPUPicker, meshes: readonly AbstractMesh[]): void {
    if (picker.enableDepthPicking) throw new Error("setDisplacedPickingList: displaced meshes cannot be picked with enableDepthPicking on.");
    const follower = meshes.length ? Follower.of(meshes[0].getScene()) : undefined;
    follower?.pickers.add(picker);
    picker.setPickingList(meshes.map((mesh) => (follower?.follows(mesh.material) ? { mesh, material: mesh.material as never } : (mesh as Mesh))));
}
