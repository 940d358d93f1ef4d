import { Constants } from "@babylonjs/core/Engines/constants.js";
import { stepped } from "../../shader/derivative.js";
import { toGamma, toLinear } from "../../shader/color.js";
import { combine, div, dot, type Float, max, mul, normalize, round, select, type Vec } from "../../shader/maths.js";
import { components, type Node, type NodeTraits, type Range, shared } from "../../shader/node.js";
import { ANY } from "../../shader/primitives.js";
import type { Printer } from "../../shader/printer.js";
import type { BaseTexture, Block } from "../../babylon/types.js";
import { defined, GLOWING, isGltfMesh } from "./meshValues.js";
import type { Stage } from "./stage.js";
import { uniforms } from "./uniforms.js";

/** An ImageSourceBlock or a TextureBlock. */
export interface TextureHolder extends Block {
    readonly texture: BaseTexture | null;
    readonly samplerName: string;
}

const NO_TEXTURE = {};
const UNIT: Range = [0, 1];
/** Where a texture matrix keeps the rows that give u and v. */
const UV_ROWS = [0, 4, 8, 1, 5, 9];

/** A texture that a block samples itself, where and when it needs to. A texture's `level` plays no part. */
export class Image {
    private readonly samples = new WeakMap<Node, Vec>();
    private readonly lookUps = [false, true].map((useMipmaps): NodeTraits => ({
        form: { kind: "sample", image: this, isFiltered: useMipmaps },
        print: (printer, texts) => printer.declare(4, this.call(printer, texts, useMipmaps)),
    }));
    private matrix?: Vec;
    private texels?: Vec;

    static of(stage: Stage, holder: TextureHolder): Image {
        const images = stage.build.once(`images in ${stage.state.target}`, () => new Map<Block, Image>());
        if (!images.has(holder)) images.set(holder, new Image(stage, holder));
        return images.get(holder)!;
    }

    private constructor(
        private readonly stage: Stage,
        readonly holder: TextureHolder,
    ) {}

    /** Width and height in texels. */
    get size(): Vec {
        return (this.texels ??= uniforms(this.stage, 2, (values) => {
            const size = this.holder.texture?.getSize();
            values[0] = size?.width || 1;
            values[1] = size?.height || 1;
        }));
    }

    /** The rows of the texture's matrix that give u and v. */
    placement(): Vec[] {
        this.matrix ??= this.readMatrix();
        return [this.matrix.slice(0, 3), this.matrix.slice(3)];
    }

    /** Along u, which is 0, or v. */
    repeatsAlong(axis: number): boolean {
        return this.stage.build.dependOn(
            () => this.holder.texture?.[axis ? "wrapV" : "wrapU"] !== Constants.TEXTURE_CLAMP_ADDRESSMODE,
        );
    }

    /** Applies the texture's own scale, offset and rotation, which cost nothing until it has some. */
    place(uv: Vec): Vec {
        return this.placement().map((row) => dot(row, [uv[0], uv[1], 1]));
    }

    /**
     * The texel at coordinates already placed. Its derivative is taken over a texel, or over the mesh's spacing if
     * larger.
     */
    sample(uv: Vec, slice: Float = 0, useMipmaps: boolean = this.stage.isFragment): Vec {
        let steps: Vec | undefined;
        const stepOf = (axis: number): Float =>
            (steps ??= max(div(1, this.size), this.stage.meshStep?.(uv) ?? [0]))[axis];
        const whole = this.lookUp(uv, slice, useMipmaps);
        if (!this.samples.has(whole)) {
            this.samples.set(
                whole,
                stepped((at) => this.channels(at === uv ? whole : this.lookUp(at, slice, useMipmaps)), uv, stepOf),
            );
        }
        return this.samples.get(whole)!;
    }

    /** For a table of values, which mipmaps would blur. */
    sharpest(uv: Vec): Vec {
        return this.sample(uv, 0, false);
    }

    /** A sampled colour in linear space, converted as Babylon's own materials would. */
    toLinear(color: Vec): Vec {
        const { build } = this.stage;
        const isExact = build.scene.getEngine().useExactSrgbConversions;
        const isGamma = build.dependOn(() => !!this.holder.texture?.gammaSpace);
        const linear = isGamma ? toLinear(color, isExact) : color;
        // A glow layer multiplies by a texture as it is shown. What moves vertices must be the same in every pass.
        return this.stage.isFragment
            ? select(defined(this.stage, GLOWING), isGamma ? color : toGamma(color, isExact), linear)
            : linear;
    }

    /** 1 if the image's top is at v = 1, and -1 if it is at v = 0. Raw data has no top, and counts as the first. */
    get upAlongV(): number {
        return this.stage.build.dependOn(() => (this.loading.invertY || !this.loading.url ? 1 : -1));
    }

    /** A green-up normal read from this image, in the mesh's tangent frame however the image is flipped or turned. */
    upright([x, y, z]: Vec): Vec {
        const { stage } = this;
        const bitangentAlongV = select(isGltfMesh(stage), -1, 1);
        // On a mesh that is not from a glTF, its own tangents say which way is up.
        const onOtherMeshes = select(defined(stage, "TANGENT"), 1, this.upAlongV);
        const greenAlongV = select(
            isGltfMesh(stage),
            stage.build.dependOn(() => (this.loading.invertY ? 1 : -1)),
            onOtherMeshes,
        );
        const rows = this.placement().map((row) => normalize(row.slice(0, 2)));
        const [alongU, alongV] = combine(rows, [x, mul(y, greenAlongV)]);
        return [alongU, mul(alongV, bitangentAlongV), z];
    }

    private get loading(): { invertY?: boolean; url?: string | null } {
        return (this.holder.texture ?? NO_TEXTURE) as object;
    }

    private readMatrix(): Vec {
        const { stage, holder } = this;
        const isIdentity = (): boolean => holder.texture?.getTextureMatrix().isIdentityAs3x2() ?? true;
        if (isIdentity() && stage.build.dependOn(isIdentity)) return [1, 0, 0, 0, 1, 0];
        return uniforms(stage, 6, (values) => {
            const matrix = holder.texture?.getTextureMatrix().m;
            for (let i = 0; matrix && i < 6; i++) values[i] = matrix[UV_ROWS[i]];
        });
    }

    private channels(whole: Node): Vec {
        const range = (): Range =>
            (this.holder.texture?.textureType ?? Constants.TEXTURETYPE_UNSIGNED_BYTE) ===
            Constants.TEXTURETYPE_UNSIGNED_BYTE
                ? UNIT
                : ANY;
        return components(whole, 4, range);
    }

    private lookUp(uv: Vec, slice: Float, useMipmaps: boolean): Node {
        const args = this.holder.texture?.is2DArray ? [uv[0], uv[1], round(slice)] : [uv[0], uv[1]];
        return shared(this.lookUps[Number(useMipmaps)], args);
    }

    private call(printer: Printer, coordinates: string[], useMipmaps: boolean): string {
        const { state, isFragment } = this.stage;
        const name = this.holder.samplerName;
        const [u, v, slice] = coordinates;
        if (slice) state._emit2DArraySampler(name);
        else state._emit2DSampler(name);
        const gradients = useMipmaps && printer.gradientsOf?.([u, v]);
        if (printer.language === "glsl" && gradients)
            return `textureGrad(${name}, ${printer.construct(coordinates)}, ${gradients})`;
        if (printer.language === "glsl" && printer.gradientsOf)
            return `textureLod(${name}, ${printer.construct(coordinates)}, 0.0)`;
        if (printer.language === "glsl")
            return `texture2D(${name}, ${printer.construct(coordinates)}${isFragment && !useMipmaps ? ", -16.0" : ""})`;
        const args = `${name}, ${name}Sampler, ${printer.construct([u, v])}${slice ? `, i32(${slice})` : ""}`;
        if (gradients) return `textureSampleGrad(${args}, ${gradients})`;
        return useMipmaps ? `textureSample(${args})` : `textureSampleLevel(${args}, 0.0)`;
    }
}
