// STEP 0 keeps what shines, at a small size. Steps 1 and 2 blur that across and up.
#include "card.glsl"

#ifdef FRAGMENT
uniform sampler2D source, soft;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    vec3 sum = vec3(0.0);
#if STEP == 0
    vec4 over = textureLod(soft, uv, 0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec3 colour = textureLod(source, uv + (vec2(corner & 1, corner >> 1) - 0.5) * 2.4 * texel, 0.0).rgb;
        colour = colour * (1.0 - over.a) + over.rgb;
        sum += colour * colour * 0.25 * smoothstep(0.965, 1.0, max(colour.r, max(colour.g, colour.b)));
    }
#else
    vec2 stride = (STEP == 1 ? vec2(texel.x / texel.y, 0.0) : vec2(0.0, 1.0)) / 85.0;
    for (int tap = -4; tap <= 4; tap++) {
        sum += textureLod(source, uv + stride * float(tap), 0.0).rgb * (5.0 - abs(float(tap))) / 25.0;
    }
#endif
    pixel = vec4(sum, 1.0);
}
#endif
