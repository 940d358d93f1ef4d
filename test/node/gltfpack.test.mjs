import { readFileSync } from "node:fs";
import { expect } from "chai";
import { FOLDER, packedFiles } from "../gltf/models/pack.mjs";

describe("The packed models that the shader tests load", () => {
    it("are what gltfpack writes", async () => {
        for (const [name, bytes] of Object.entries(await packedFiles()))
            expect(bytes.equals(readFileSync(new URL(name, FOLDER))), name).to.equal(true);
    });
});
