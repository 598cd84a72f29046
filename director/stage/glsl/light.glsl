// Sun, shadow, haze and tone. Light is linear until film(); haze and sky are in screen colours.
#include "frame.glsl"

// The shadow map is finest at its centre and coarsens outward, so that one map covers a whole field.
vec3 from_sun(vec3 point) {
    vec3 offset = point - SHADOW_CENTRE;
    return vec3(dot(offset, SHADOW_ACROSS), dot(offset, SHADOW_UP), -dot(offset, TO_SUN) * SHADOW_DEPTH);
}

vec3 warped(vec3 seen) {
    vec2 away = abs(seen.xy);
    return vec3(sign(seen.xy) * log(away + sqrt(away * away + 1.0)) * SHADOW_WARP, seen.z);
}

// Where to look up the shadow of a surface: far enough off it that it does not shade itself.
vec3 shadow_place(vec3 point, vec3 normal) {
    float coarseness = length(vec3(from_sun(point).xy, 1.0));
    float texel = 2.0 * SHADOW_TEXEL * coarseness / (SHADOW_WARP * length(SHADOW_ACROSS));
    return from_sun(point + normal * (0.03 + 1.3 * texel) + TO_SUN * (0.08 + texel));
}

vec3 air_colour(vec3 way) {
    float sunward = saturate(dot(way, TO_SUN) * 0.5 + 0.5);
    sunward *= sunward;
    return mix(HORIZON, GLARE, sunward * sunward);
}

// The colour of the air toward a point, and how much of the point it hides.
vec4 haze_at(vec3 point, float thickness) {
    vec3 offset = point - EYE;
    float range = length(offset);
    float far = saturate(range * thickness / SIGHT);
    return vec4(air_colour(offset / max(range, 0.001)), far * (0.6 + far * (1.2 - 0.8 * far)));
}

vec3 flashes_on(vec3 point, vec3 normal) {
    vec3 light = vec3(0.0);
    for (int row = FIRST_FLASH; row < FIRST_FLASH + 4; row += 2) {
        vec3 offset = (frame[row].xyz - point) / frame[row].w;
        float square = dot(offset, offset) + 0.0001;
        float facing = saturate(dot(normal, offset) * inversesqrt(square) * 0.8 + 0.2);
        light += frame[row + 1].rgb * (facing / (1.0 + square * (0.7 + 0.3 * square)));
    }
    return light;
}

vec3 ambient_on(vec3 normal) { return mix(BOUNCE, SKYLIGHT, normal.z * 0.5 + 0.5); }

// The sky, the ground and a fill light, so that the shaded side of a surface keeps its form.
vec3 filled_on(vec3 normal) {
    float fill = saturate(dot(normal, normalize(vec3(-TO_SUN.y - TO_SUN.x * 0.6, TO_SUN.x - TO_SUN.y * 0.6, 0.3))));
    return ambient_on(normal) + (BOUNCE + SKYLIGHT) * (fill * 0.5);
}

// A filmic shoulder. What it lights stays under 1, which is left for things that shine and bloom.
vec3 film(vec3 light) {
    return sqrt(light * (2.3 * light + 0.24) / (light * (2.3 * light + 0.85) + 0.3));
}

#ifdef CASTING
varying vec3 cast_from, cast_to;  // as the sun sees it, before and after the warp

#ifdef VERTEX
vec4 in_shadow_map(vec3 point) {
    cast_from = from_sun(point);
    cast_to = warped(cast_from);
    return vec4(cast_to, 1.0);
}
#else
// Only corners are warped, so a wide face would rise above its own plane between them, and shade itself.
float shadow_depth() {
    vec3 plane = cross(dFdx(cast_from), dFdy(cast_from));
    vec2 slope = plane.xy * plane.z / (plane.z * plane.z + 1e-30);
    vec2 slipped = cast_from.xy - sinh(cast_to.xy / SHADOW_WARP);
    return gl_FragCoord.z + 0.5 * clamp(dot(slope, slipped), 0.0, 20.0 * SHADOW_DEPTH);
}
#endif

#elif defined(FRAGMENT)
uniform sampler2DShadow shadow_map;

float sunlit(vec3 seen) {
    vec3 place = warped(seen) * 0.5 + 0.5;
    float lit = texture(shadow_map, place);
    vec3 out_by = abs(place - 0.5);
    return max(lit, saturate(max(max(out_by.x, out_by.y), out_by.z) * 50.0 - 24.0));
}

// The light that leaves a surface toward the eye, with `ambient` falling on it besides the sun.
vec3 shade_under(vec3 albedo, float gloss, vec3 normal, vec3 to_eye, float sun, vec3 ambient) {
    float facing = saturate(dot(normal, TO_SUN)) * sun;
    float aligned = saturate(dot(normal, normalize(to_eye + TO_SUN)));
    float tightness = 6.0 + gloss * gloss * 160.0;
    float highlight = aligned / (tightness - tightness * aligned + aligned);
    float grazing = 1.0 - saturate(dot(normal, to_eye));
    grazing *= grazing;
    vec3 mirrored = ambient_on(reflect(-to_eye, normal)) * (0.04 + 0.8 * grazing * grazing);
    vec3 shine = SUNLIGHT * (highlight * highlight * saturate(facing * 4.0) * (0.1 + gloss * gloss * 0.6)) + mirrored;
    return albedo * (SUNLIGHT * facing + ambient) + shine * gloss;
}

vec3 shade(vec3 albedo, float gloss, vec3 normal, vec3 to_eye, float sun, vec3 extra) {
    return shade_under(albedo, gloss, normal, to_eye, sun, filled_on(normal) + extra);
}
#endif
