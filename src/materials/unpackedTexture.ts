import type { Texture } from "@babylonjs/core/Materials/Textures/texture.pure.js";
import type { Packing } from "../blocks/packing/packing.js";
import { packingInTexture } from "../blocks/packing/uvPacking.js";
import type { BaseTexture } from "../babylon/types.js";

const copies = new WeakMap<BaseTexture, Texture>();

/** Gives the copy the original's transform, less the packing, which comes first in it. */
function placeCopy(copy: Texture, original: Texture, { scale, offset }: Packing): void {
    // A material that no mesh uses is packed with a scale of 0.
    copy.uScale = scale[0] ? original.uScale / scale[0] : 1;
    copy.vScale = scale[1] ? original.vScale / scale[1] : 1;
    copy.wAng = original.wAng;
    const [u, v] = [offset[0] * copy.uScale, offset[1] * copy.vScale];
    const [sin, cos] = [Math.sin(original.wAng), Math.cos(original.wAng)];
    copy.uOffset = original.uOffset - (cos * u - sin * v);
    copy.vOffset = original.vOffset - (sin * u + cos * v);
}

/**
 * A texture as it was before its file was packed, so that it can be read with modelled uvs on any mesh. That is the
 * texture itself, or a copy that shares its image, follows its transform and is disposed of with it.
 */
export function unpackedTexture(texture: BaseTexture): BaseTexture {
    const packing = packingInTexture(texture);
    if (!packing) return texture;
    const original = texture as Texture;
    const known = copies.get(original);
    const copy = known?.getInternalTexture() ? known : original.clone();
    placeCopy(copy, original, packing);
    if (copy === known) return copy;

    copies.set(original, copy);
    const scene = original.getScene()!;
    const following = scene.onBeforeRenderObservable.add(() => placeCopy(copy, original, packing));
    copy.onDisposeObservable.addOnce(() => following.remove());
    original.onDisposeObservable.addOnce(() => copy.dispose());
    return copy;
}
