// The plain. Its triangles follow the terrain; ridges and bare ice are in the shading.
// With CRESTS, the mesh is a tile of raised drifts, CRESTS metres a side, that wraps round the eye.
// They sink away as the eye climbs to CRESTS_SEEN metres, where the shading alone is enough.
#include "light.glsl"
const vec3 SNOW = vec3(0.86, 0.89, 0.93), ICE = vec3(0.17, 0.33, 0.5);
const float SQUAREST = 0.7;  // how far a drift can face the sun
varying vec3 place, seen;  // place is metres toward the sun and across, and the terrain's tilt to it
#if DETAIL > 0
varying vec4 haze;
varying vec3 flash;
varying float sheen;
#else
varying vec3 shaded, sunny;  // at low quality the vertices work out these, and a pixel only chooses between them
#endif

// Snow is too bright to tint by adding light, so a flash takes the place of the day.
vec3 finished(vec3 light, vec3 flashing, vec4 air) {
    light = (light + flashing * (light.r * 1.8 + 0.9)) / (1.0 + max(flashing.r, flashing.b) * 1.6);
    return mix(film(max(light, 0.0)), air.rgb, air.a);
}

#ifdef VERTEX
#include "terrain.glsl"
in vec3 facing;  // of a drift: its place in the tile, and this corner's tilt to the sun

void main() {
    vec2 sunward = normalize(TO_SUN.xy);
#if CRESTS
    vec2 middle = EYE.xy + cross(EYE_UP, EYE_RIGHT).xy * 0.4 * CRESTS;
    vec2 offset = (fract((facing.xy - middle) / CRESTS) - 0.5) * CRESTS;
    float risen = saturate(3.0 - length(offset) * 6.0 / CRESTS) * saturate(2.0 - 2.0 * (EYE.z - terrain(EYE.xy).z) / CRESTS_SEEN);
    vec2 spot = middle + offset + p3d_Vertex.xy * sqrt(risen);  // a sunken drift shrinks too, so as to cost nothing
    vec3 ground = terrain(spot) + vec3(-sunward * facing.z, p3d_Vertex.z + 0.05) * risen - vec3(0.0, 0.0, 0.08);
#else
    vec2 spot = EYE.xy + p3d_Vertex.xy;
    vec3 ground = terrain(spot) * saturate(2.0 - length(p3d_Vertex.xy) / SIGHT);
#endif
    vec3 point = vec3(spot, ground.z), ray = normalize(point - EYE);
    place = vec3(dot(spot, sunward), dot(spot, vec2(-sunward.y, sunward.x)), -dot(ground.xy, sunward));
    seen = from_sun(point);
    vec4 air = haze_at(point, 1.0);
    vec3 flashing = flashes_on(point, vec3(0.0, 0.0, 1.0));
    float mirrored = pow(saturate(dot(ray * vec3(1.0, 1.0, -1.0), TO_SUN)), 6.0);
#if DETAIL > 0
    haze = air;
    flash = flashing;
    sheen = mirrored;
#else
    // There is one size of drift, so its place is bent to hide the tiles.
    vec2 bend = sin(place.yx / vec2(71.0, 93.0) + place.xy / 157.0);
    place += vec3(bend * 30.0, bend.x * bend.y * 0.02);
    shaded = finished(SNOW * SKYLIGHT * 0.85, flashing, air);
    sunny = finished(SNOW * (SKYLIGHT + SUNLIGHT * SQUAREST) + SUNLIGHT * mirrored * 0.2, flashing, air);
#endif
    gl_Position = on_screen(point);
}

#elif DETAIL == 0
uniform sampler2D drifts;

void main() {
    vec4 fine = texture(drifts, place.xy / 84.0, -1.2);
    float facing = saturate((TO_SUN.z + 0.2 + place.z * 4.0 + (fine.r - 0.5) * 0.75) / SQUAREST);
    float dark = 1.0 - facing * mix(0.55, 1.0, fine.g) * sunlit(seen);
    pixel = vec4(mix(sunny, shaded, dark * dark * dark), 1.0);
}

#else
uniform sampler2D drifts;
const mat2 ASKEW = mat2(0.94, 0.34, -0.34, 0.94);

void main() {
    // The sizes share no factor, and each bends the next, so that no tile shows twice.
    vec4 broad = texture(drifts, ASKEW * place.xy / 470.0, -1.2);
    vec4 fine = texture(drifts, place.xy / 61.0 + broad.b * 0.12, -1.2);
    vec4 close = texture(drifts, place.xy * ASKEW / 11.0, -0.7);
    float tilt = place.z * 4.0 + (broad.r + fine.r - 1.0) * 0.7 + (close.r - 0.5) * 0.4 + (close.a - 0.5) * 0.12;
    float glint = saturate(close.a * fine.a * 14.0 - 9.6);
    float ice = saturate((broad.b + (fine.b - 0.5) * 0.3 - 0.8) * 14.0);
    float lit = sunlit(seen);
    float sun = lit * mix(mix(0.7, 1.0, broad.g) * mix(0.55, 1.0, fine.g), 0.9, ice);
    float facing = saturate(TO_SUN.z + 0.2 + tilt * (1.0 - ice * 0.75));
    vec3 albedo = mix(SNOW, ICE * (0.6 + fine.b), ice * 0.8);
    vec3 light = albedo * (SUNLIGHT * (facing * sun) + SKYLIGHT * (0.95 + max(tilt, -0.6) * 0.45));
    light += SUNLIGHT * (sun * (sheen * (0.14 + ice * 0.5) + glint));
    vec2 gust = abs(fract(vec2((place.x + TIME * 7.0) / 47.0, place.y / 13.0) + broad.b * vec2(2.0, 5.0)) - 0.5);
    float blown = 0.2 + gust.x * gust.y * 2.0 + (fine.b - 0.5) * 0.4 + (broad.b - 0.5) * 0.5;
    light = mix(light, SKYLIGHT * 1.2 + SUNLIGHT * (0.5 * lit), saturate(blown * 3.5 - 1.85) * 0.5);
    pixel = vec4(finished(light, flash, haze), 1.0);
}
#endif
