// The finished picture: smoothed edges, the soft layer, bloom and a light vignette.
// A filtered lookup costs a software renderer three times what a fetch does, so texels are fetched where they can be.
#include "frame.glsl"
#include "card.glsl"

#ifdef FRAGMENT
uniform sampler2D picture, soft, bloom;

vec3 at(vec2 offset) { return textureLod(picture, uv + offset * TEXEL, 0.0).rgb; }

// Blurs along an edge, and not across it.
vec3 smoothed(vec3 centre) {
    vec3 a = at(vec2(-0.5, -0.5)), b = at(vec2(0.5, -0.5)), c = at(vec2(-0.5, 0.5)), d = at(vec2(0.5, 0.5));
    vec2 edge = vec2(c.g + d.g - a.g - b.g, a.g + c.g - b.g - d.g);
    float contrast = abs(edge.x) + abs(edge.y);
    vec2 along = clamp(edge / (min(abs(edge.x), abs(edge.y)) * 2.0 + 0.02), -1.2, 1.2);
    return mix(centre, (at(along) + at(-along) + centre) / 3.0, saturate(contrast * 9.0 - 0.4));
}

void main() {
#if ENLARGED
    vec3 colour = at(vec2(0.0));
#else
    vec3 colour = texelFetch(picture, ivec2(uv * PICTURE), 0).rgb;
#endif
#if DETAIL == 1
    colour = smoothed(colour);
#endif
#if DETAIL > 0 || ENLARGED
    vec4 over = textureLod(soft, uv, 0.0);
#else
    vec4 over = texelFetch(soft, ivec2(uv * SOFT_PICTURE), 0);
#endif
    colour = colour * (1.0 - over.a) + over.rgb;
#if DETAIL > 0
    colour += textureLod(bloom, uv, 0.0).rgb * (0.85 - colour * 0.7);
#endif
    vec2 off = uv - 0.5;
    float corner = dot(off, off);
    pixel = vec4(colour * (1.0 - corner * corner * vec3(0.7, 0.62, 0.48)), 1.0);
}
#endif
