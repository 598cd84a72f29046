// The plain. Its triangles follow the terrain; ridges and bare ice are in the shading.
// With CRESTS, the mesh is a tile of raised drifts, CRESTS metres a side, that wraps round the eye.
// They sink away as the eye climbs to CRESTS_SEEN metres, where the shading alone is enough.
#include "light.glsl"
varying vec4 haze, place;  // metres toward the sun and across, the terrain's tilt to it, and the range
varying vec3 seen, flash;
varying float sheen, icy;

#ifdef VERTEX
#include "terrain.glsl"
in vec3 facing;  // of a drift: its place in the tile, and this corner's tilt to the sun

void main() {
    vec2 sunward = normalize(TO_SUN.xy);
#if CRESTS
    vec2 middle = EYE.xy + cross(EYE_UP, EYE_RIGHT).xy * 0.4 * CRESTS;
    vec2 offset = (fract((facing.xy - middle) / CRESTS) - 0.5) * CRESTS;
    vec2 spot = middle + offset + p3d_Vertex.xy;
    float risen = saturate(3.0 - length(offset) * 6.0 / CRESTS) * saturate(2.0 - 2.0 * (EYE.z - terrain(EYE.xy).z) / CRESTS_SEEN);
    vec3 ground = terrain(spot) + vec3(-sunward * facing.z, p3d_Vertex.z + 0.05) * risen - vec3(0.0, 0.0, 0.08);
#else
    vec2 spot = EYE.xy + p3d_Vertex.xy;
    vec3 ground = terrain(spot) * saturate(2.0 - length(p3d_Vertex.xy) / SIGHT);
#endif
    vec3 point = vec3(spot, ground.z), ray = normalize(point - EYE);
    place = vec4(dot(spot, sunward), dot(spot, vec2(-sunward.y, sunward.x)), -dot(ground.xy, sunward), distance(point, EYE));
#if DETAIL == 0
    vec2 bend = sin(place.yx / vec2(71.0, 93.0) + place.xy / 157.0);
    place.xy += bend * 30.0;
    icy = bend.x * bend.y * 0.2 - 0.12;
#endif
    haze = haze_at(point, 1.0);
    seen = from_sun(point);
    flash = flashes_on(point, vec3(0.0, 0.0, 1.0));
    sheen = pow(saturate(dot(ray * vec3(1.0, 1.0, -1.0), TO_SUN)), 6.0);
    gl_Position = on_screen(point);
}

#else
uniform sampler2D drifts;
const mat2 ASKEW = mat2(0.94, 0.34, -0.34, 0.94);
const vec3 SNOW = vec3(0.86, 0.89, 0.93), ICE = vec3(0.17, 0.33, 0.5);

void main() {
#if DETAIL > 0
    // The sizes share no factor, and each bends the next, so that no tile shows twice.
    vec4 broad = texture(drifts, ASKEW * place.xy / 470.0, -1.2);
    vec4 fine = texture(drifts, place.xy / 61.0 + broad.b * 0.12, -1.2);
#else
    // One lookup, of a size between those. The vertices have bent its place, and say where ice may show.
    vec4 fine = texture(drifts, place.xy / 84.0, -1.2), broad = vec4(0.5 + icy * 0.5, 1.0, fine.b + icy, 0.0);
#endif
    float tilt = place.z * 4.0 + (broad.r - 0.5) * 0.7 + (fine.r - 0.5) * 0.7;
    float glint = 0.0;
#if DETAIL > 0
    vec4 close = texture(drifts, place.xy * ASKEW / 11.0, -0.7);
    tilt += (close.r - 0.5) * 0.4 + (close.a - 0.5) * 0.12;
    glint = saturate(close.a * fine.a * 14.0 - 9.6);
#endif
    float ice = saturate((broad.b + (fine.b - 0.5) * 0.3 - 0.8) * 14.0);
    float lit = sunlit(seen);
    float sun = lit * mix(mix(0.7, 1.0, broad.g) * mix(0.55, 1.0, fine.g), 0.9, ice);
    float facing = saturate(TO_SUN.z + 0.2 + tilt * (1.0 - ice * 0.75));
    vec3 albedo = mix(SNOW, ICE * (0.6 + fine.b), ice * 0.8);
    vec3 light = albedo * (SUNLIGHT * (facing * sun) + SKYLIGHT * (0.95 + max(tilt, -0.6) * 0.45));
    light += SUNLIGHT * (sun * (sheen * (0.14 + ice * 0.5) + glint));
#if DETAIL > 0
    vec2 gust = abs(fract(vec2((place.x + TIME * 7.0) / 47.0, place.y / 13.0) + broad.b * vec2(2.0, 5.0)) - 0.5);
    float blown = 0.2 + gust.x * gust.y * 2.0 + (fine.b - 0.5) * 0.4 + (broad.b - 0.5) * 0.5;
    light = mix(light, SKYLIGHT * 1.2 + SUNLIGHT * (0.5 * lit), saturate(blown * 3.5 - 1.85) * 0.5);
#endif
    // Snow is too bright to tint by adding light, so a flash takes the place of the day.
    light = (light + flash * (light.r * 1.8 + 0.9)) / (1.0 + max(flash.r, flash.b) * 1.6);
    pixel = vec4(mix(film(max(light, 0.0)), haze.rgb, haze.a), 1.0);
}
#endif
