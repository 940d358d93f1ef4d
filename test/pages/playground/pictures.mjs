/** What a canvas shows, as 64 by 36 RGB values. */
export async function pictureOf(page, selector = "#scene-canvas") {
    const png = await page.locator(selector).screenshot({ style: "#notice, .meter { visibility: hidden }" });
    return page.evaluate(async (base64) => {
        const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
        const context = Object.assign(new OffscreenCanvas(64, 36).getContext("2d"), { imageSmoothingQuality: "high" });
        context.drawImage(image, 0, 0, 64, 36);
        return [...context.getImageData(0, 0, 64, 36).data].filter((_, i) => i % 4 < 3);
    }, png.toString("base64"));
}

/** The gallery's scene, once it has drawn whatever was last changed. */
export async function sceneOf(page) {
    await page.evaluate(async () => {
        const [scene] = globalThis.engine.scenes;
        await scene.whenReadyAsync(true);
        for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    });
    return pictureOf(page);
}

const pixelsOf = (picture) => Array.from({ length: picture.length / 3 }, (_, i) => picture.slice(3 * i, 3 * i + 3));

export const shareOf = (picture, holds) => pixelsOf(picture).filter(holds).length / (picture.length / 3);

/** The share of pixels that differ by more than 16 of 255 in some channel. */
export const shareChanged = (picture, other) =>
    shareOf(picture, (pixel, i) => pixel.some((value, c) => Math.abs(value - other[3 * i + c]) > 16));

/** The share of pixels that stand out from the first, which is the background. */
export const shareDrawn = (picture) =>
    shareChanged(
        picture,
        picture.map((_, i) => picture[i % 3]),
    );
