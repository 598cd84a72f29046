// What every shader knows of the frame. frame_inputs.py fills the array.
uniform vec4 frame[18];
#define TO_SUN frame[0].xyz
#define SIGHT frame[0].w
#define SUNLIGHT frame[1].rgb
#define CLOUD frame[1].w
#define SKYLIGHT frame[2].rgb
#define SHADOW_TEXEL frame[2].w
#define BOUNCE frame[3].rgb
#define ZENITH frame[4].rgb
#define HORIZON frame[5].rgb
#define GLARE frame[6].rgb
#define SHADOW_ACROSS frame[7].xyz
#define SHADOW_WARP frame[7].w
#define SHADOW_UP frame[8].xyz
#define SHADOW_DEPTH frame[8].w
#define EYE frame[9].xyz
#define TIME frame[9].w
#define EYE_RIGHT frame[10].xyz
#define PIXEL_ANGLE frame[10].w
#define EYE_UP frame[11].xyz
#define FOCUS frame[11].w
#define SHADOW_CENTRE frame[12].xyz
#define PICTURE frame[13].xy
#define TEXEL frame[13].zw
#define SOFT_PICTURE ceil(PICTURE * 0.5)
#define FIRST_FLASH 14

const float TAU = 6.2831853;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float luma(vec3 colour) { return dot(colour, vec3(0.3, 0.55, 0.15)); }

// Four numbers from 0 to 1 that depend only on the two given.
vec4 random4(int a, int b) {
    uvec4 v = uvec4(a, b, a + 7919, b + 104729) * 747796405u + 2891336453u;
    v += v.yzwx * v.wxyz;
    v ^= v >> 15u;
    v += v.yzwx * v.zwxy;
    v ^= v >> 13u;
    return vec4((v * 2654435761u) >> 8u) / 16777216.0;
}

#ifdef VERTEX
uniform mat4 p3d_ViewProjectionMatrix;
in vec4 p3d_Vertex;

vec4 on_screen(vec3 point) { return p3d_ViewProjectionMatrix * vec4(point, 1.0); }
#endif
