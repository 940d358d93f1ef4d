"""Times recorded draw calls through EGL and OpenGL ES 3, and prints a table. Usage: replay.py recording.json"""

import base64
import json
import statistics
import sys
import time
from ctypes import CDLL, CFUNCTYPE, byref, c_char_p, c_float, c_int, c_uint, c_void_p, create_string_buffer

ROUNDS = 21
BATCH_SECONDS = 0.02

TEXTURE_2D, TEXTURE0, RGBA, RGBA8, UNSIGNED_BYTE, FLOAT, TRIANGLES = 0xDE1, 0x84C0, 0x1908, 0x8058, 0x1401, 0x1406, 4
ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER, STATIC_DRAW, FRAMEBUFFER, COLOR_ATTACHMENT0 = 0x8892, 0x8893, 0x88E4, 0x8D40, 0x8CE0
LINK_STATUS, RENDERER, COLOR_BUFFER_BIT, RGBA32F = 0x8B82, 0x1F01, 0x4000, 0x8814
EGL_PLATFORM_DEVICE, EGL_OPENGL_ES_API, EGL_CONTEXT_MAJOR_VERSION, EGL_NONE = 0x313F, 0x30A0, 0x3098, 0x3038

egl, gl = CDLL("libEGL.so.1"), CDLL("libGLESv2.so.2")


def open_first_gpu():
    egl.eglGetProcAddress.restype = egl.eglGetPlatformDisplay.restype = egl.eglCreateContext.restype = c_void_p
    query_devices = CFUNCTYPE(c_uint, c_int, c_void_p, c_void_p)(egl.eglGetProcAddress(b"eglQueryDevicesEXT"))
    device = c_void_p()
    query_devices(1, byref(device), byref(c_int()))
    display = c_void_p(egl.eglGetPlatformDisplay(EGL_PLATFORM_DEVICE, device, None))
    egl.eglInitialize(display, None, None)
    egl.eglBindAPI(EGL_OPENGL_ES_API)
    context = c_void_p(egl.eglCreateContext(display, None, None, (c_int * 3)(EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE)))
    if not context or not egl.eglMakeCurrent(display, None, None, context):
        sys.exit("EGL gave no OpenGL ES 3 context.")
    gl.glGetString.restype = c_char_p
    return gl.glGetString(RENDERER).decode()


def generated(generate):
    name = c_uint()
    generate(1, byref(name))
    return name


def bind_new_buffer(target, data):
    gl.glBindBuffer(target, generated(gl.glGenBuffers))
    gl.glBufferData(target, c_void_p(len(data)), data, STATIC_DRAW)


def new_texture(size, data=None, parameters=(), is_float=False):
    texture = generated(gl.glGenTextures)
    gl.glBindTexture(TEXTURE_2D, texture)
    gl.glTexImage2D(TEXTURE_2D, 0, RGBA32F if is_float else RGBA8, *size, 0, RGBA, FLOAT if is_float else UNSIGNED_BYTE, data)
    if not is_float:
        gl.glGenerateMipmap(TEXTURE_2D)
    for key, value in parameters:
        gl.glTexParameteri(TEXTURE_2D, key, value)
    return texture


def linked(shaders):
    program, is_linked, log = gl.glCreateProgram(), c_int(), create_string_buffer(4096)
    for kind, source in shaders:
        shader = gl.glCreateShader(kind)
        gl.glShaderSource(shader, 1, byref(c_char_p(source.encode())), None)
        gl.glCompileShader(shader)
        gl.glAttachShader(program, shader)
    gl.glLinkProgram(program)
    gl.glGetProgramiv(program, LINK_STATUS, byref(is_linked))
    if not is_linked:
        gl.glGetProgramInfoLog(program, len(log), None, log)
        sys.exit(log.value.decode())
    return program


def drawer(draw, blobs):
    """A function that draws a recorded call a number of times over, and gives the seconds that each took."""
    program, vertices, textures, indices = linked(draw["shaders"]), generated(gl.glGenVertexArrays), [], draw["indices"]
    gl.glUseProgram(program)
    gl.glBindVertexArray(vertices)
    bind_new_buffer(ELEMENT_ARRAY_BUFFER, blobs[indices["blob"]])
    for attribute in draw["attributes"]:
        at = gl.glGetAttribLocation(program, attribute["name"].encode())
        if at >= 0:
            bind_new_buffer(ARRAY_BUFFER, blobs[attribute["blob"]])
            gl.glEnableVertexAttribArray(at)
            gl.glVertexAttribPointer(at, attribute["size"], FLOAT, 0, attribute["stride"], c_void_p(attribute["offset"]))
    for uniform in draw["uniforms"]:
        at, texture, values = gl.glGetUniformLocation(program, uniform["name"].encode()), uniform.get("texture"), uniform.get("values")
        if texture:
            gl.glUniform1i(at, len(textures))
            textures.append(new_texture(texture["size"], blobs[texture["blob"]], texture["parameters"], texture["isFloat"]))
        elif len(values) == 16:
            gl.glUniformMatrix4fv(at, 1, 0, (c_float * 16)(*values))
        else:
            getattr(gl, f"glUniform{len(values)}fv")(at, 1, (c_float * len(values))(*values))

    def seconds_each(times):
        gl.glUseProgram(program)
        gl.glBindVertexArray(vertices)
        for unit, texture in enumerate(textures):
            gl.glActiveTexture(TEXTURE0 + unit)
            gl.glBindTexture(TEXTURE_2D, texture)
        gl.glClear(COLOR_BUFFER_BIT)
        gl.glFinish()
        start = time.perf_counter()
        gl.glDrawElementsInstanced(TRIANGLES, indices["count"], indices["type"], None, times)
        gl.glFinish()
        return (time.perf_counter() - start) / times

    return seconds_each


def picture_of(draw, side):
    picture = create_string_buffer(4 * side * side)
    draw(1)
    gl.glReadPixels(0, 0, side, side, RGBA, UNSIGNED_BYTE, picture)
    if gl.glGetError() or not any(picture.raw):
        sys.exit("A draw call failed, or drew nothing.")
    return picture.raw


def rows_of(case, blobs):
    side = case["side"]
    gl.glBindFramebuffer(FRAMEBUFFER, generated(gl.glGenFramebuffers))
    gl.glFramebufferTexture2D(FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, new_texture((side, side)), 0)
    gl.glViewport(0, 0, side, side)
    draws = {name: drawer(draw, blobs) for name, draw in case["draws"].items()}
    pictures = {name: picture_of(draw, side) for name, draw in draws.items()}
    times = {name: 1 + int(BATCH_SECONDS / draw(16)) for name, draw in draws.items()}
    rounds = [{name: 1e6 * draw(times[name]) for name, draw in draws.items()} for _ in range(ROUNDS)]
    for i, comparison in enumerate(case["comparisons"]):
        names = comparison["ours"], comparison["against"]
        if sum(abs(a - b) > 4 for a, b in zip(*map(pictures.get, names))) > side * side * 4 / 100:
            sys.exit(f"{case['name']}: the pictures of {names} differ.")
        ours, theirs = (statistics.median(one[name] - one.get(comparison.get("less"), 0) for one in rounds) for name in names)
        yield f"| {'' if i else case['name']} | {comparison['title']} | {ours / theirs:.2f} | {ours:.1f} | {theirs:.1f} |"


with open(sys.argv[1], encoding="utf-8") as file:
    recording = json.load(file)
print(open_first_gpu(), "", "| Case | Compared with | Ratio | Ours, µs | Theirs, µs |", "| --- | --- | --- | --- | --- |", sep="\n")
data = [base64.b64decode(blob) for blob in recording["blobs"]]
for recorded in recording["cases"]:
    print(*rows_of(recorded, data), sep="\n", flush=True)
