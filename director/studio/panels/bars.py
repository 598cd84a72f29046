"""The two rows of buttons: the take and its tools above the picture, and the transport below."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from beats.simulation.simulation import LARGEST_SEED
from director.stage.render.viewpoint import actor_names
from director.studio.model.transport import SPEEDS
from director.studio.model.zoom import clock
from director.studio.panels.viewport import ORBIT
from director.studio.productions.scene import SceneProduction
from director.studio.ui import theme
from director.studio.ui.widgets import Box, beside, button, choice, em, entry, font, hint, shortened, text, write

if TYPE_CHECKING:
    from director.studio.studio import Studio

SQUARE = 2.2  # em, the width of a button with an icon alone
BY_HAND = "by hand"


def draw_toolbar(studio: Studio, box: Box, picture: Box) -> None:
    imgui.align_text_to_frame_padding()
    text(studio.take.scene)
    if isinstance(studio.production, SceneProduction):
        _draw_tuning(studio.production)
    imgui.same_line(max(picture.left + em(7), imgui.get_item_rect_max().x + em(1.5)))
    _draw_cameras(studio)
    imgui.same_line(max(box.right - em(19), imgui.get_item_rect_max().x + em(1.5)))
    if button(f"{icons.ICON_FA_GAMEPAD}  {studio.production.live_label}", "Take the controls (F)", width=9):
        studio.go_live()
    beside(0.4)
    if button(f"{icons.ICON_FA_FILE_EXPORT}  Export", "Film, frames, sound, captions or a timeline (E)", width=6.2):
        studio.exporter.open()
    beside(0.4)
    if button(icons.ICON_FA_QUESTION, "Keys and mouse (H)", width=SQUARE):
        studio.toggle_help()


def _draw_tuning(scene: SceneProduction) -> None:
    reloader, take = scene.reloader, scene.source.take
    beside(1.2)
    imgui.begin_disabled(scene.source.is_take)
    seed = take.seed if reloader.wanted.seed is None else reloader.wanted.seed
    typed = entry("Seed", str(seed), 3.6).strip()
    hint("A saved take is not simulated again." if scene.source.is_take else "Type a number and press Enter")
    if imgui.is_item_deactivated_after_edit():
        scene.change_seed(typed)
    for icon, step in ((icons.ICON_FA_CARET_LEFT, -1), (icons.ICON_FA_CARET_RIGHT, 1)):
        beside()
        if button(icon, "Next seed" if step > 0 else "Previous seed", width=1.6) and 0 <= seed + step <= LARGEST_SEED:
            reloader.change(seed=seed + step)
    beside(1.0)
    flying = (reloader.is_busy and reloader.wanted.pilot) or take.log.pilot or BY_HAND
    if (pilot := choice("Pilot", flying, list(scene.source.scene.pilots), 7)) != flying:
        reloader.change(pilot=pilot)
    imgui.end_disabled()
    if reloader.is_flown:
        beside(0.4)
        if button(f"{icons.ICON_FA_ROTATE_LEFT}###drop", "Drop what you flew", width=SQUARE):
            reloader.change()


def _draw_cameras(studio: Studio) -> None:
    viewport = studio.viewport
    for camera in viewport.cameras:
        if button(camera.capitalize(), "Camera (C)", is_on=camera == viewport.camera):
            viewport.choose(camera, studio.moment)
        beside()
    beside(0.8)
    if button(f"{icons.ICON_FA_LAYER_GROUP}  Overlays", "All on or off (V)", is_on=bool(viewport.switched_on)):
        imgui.open_popup("overlays")
    imgui.set_next_window_pos((imgui.get_item_rect_min().x, imgui.get_item_rect_max().y + 2))
    if imgui.begin_popup("overlays"):
        for overlay in viewport.overlays:
            if imgui.checkbox(overlay.name, overlay.name in viewport.switched_on)[0]:
                viewport.switched_on ^= {overlay.name}
        viewport.shows_hud = imgui.checkbox("HUD and captions", viewport.shows_hud)[1]
        viewport.handles.is_shown = imgui.checkbox("Marks, paths and rails", viewport.handles.is_shown)[1]
        viewport.shows_guides = imgui.checkbox("Thirds, safe areas and letterbox", viewport.shows_guides)[1]
        studio.timeline.shows_ghost = imgui.checkbox("The take before", studio.timeline.shows_ghost)[1]
        imgui.end_popup()
    if viewport.camera == ORBIT:
        beside(1.0)
        anchor = viewport.orbit.anchor or ""
        if (actor := choice("About", anchor, actor_names(studio.take), 7)) != anchor:
            viewport.follow(actor, studio.moment)


def draw_transport(studio: Studio, box: Box) -> None:
    transport = studio.transport
    with font(theme.LARGE):
        write(box.left + em(0.6), box.middle, clock(transport.tick))
    write(box.left + em(6.4), box.middle, f"{int(transport.tick)}t  of  {clock(transport.ticks)}", theme.DIM)
    play = icons.ICON_FA_PAUSE if transport.direction else icons.ICON_FA_PLAY
    moves: tuple[tuple[str, str, Callable[[], None]], ...] = (
        (icons.ICON_FA_BACKWARD_FAST, "Previous beat (Up)", lambda: studio.jump_by_beat(-1)),
        (icons.ICON_FA_BACKWARD_STEP, "Previous cue (<)", lambda: studio.jump_by_cue(-1)),
        (icons.ICON_FA_ANGLE_LEFT, "Back a tick (Left)", lambda: transport.step(-1)),
        (f"{play}###play", "Play or pause (Space)", transport.toggle),
        (icons.ICON_FA_ANGLE_RIGHT, "On a tick (Right)", lambda: transport.step(1)),
        (icons.ICON_FA_FORWARD_STEP, "Next cue (>)", lambda: studio.jump_by_cue(1)),
        (icons.ICON_FA_FORWARD_FAST, "Next beat (Down)", lambda: studio.jump_by_beat(1)),
    )
    status = box._replace(left=box.left + em(16.5), right=box.width / 2 - em(9.2))
    _draw_status(studio, status)
    imgui.set_cursor_screen_pos((status.right + em(0.5), box.middle - imgui.get_frame_height() / 2))
    for icon, tip, act in moves:
        is_play = act == transport.toggle
        if button(icon, tip, is_on=is_play, width=SQUARE + 1.2 * is_play):
            act()
        beside()
    beside(1.2)
    _draw_range(studio)
    imgui.same_line(max(box.right - em(19), imgui.get_item_rect_max().x + em(1.2)))
    _draw_speed_and_sound(studio)


def _draw_range(studio: Studio) -> None:
    transport = studio.transport
    for label, tip, act in (("In", "Mark in (I)", transport.mark_in), ("Out", "Mark out (O)", transport.mark_out)):
        if button(label, tip):
            act()
        beside()
    if button(icons.ICON_FA_REPEAT, "Loop the range (R), or this beat (B)", is_on=transport.is_looping, width=SQUARE):
        transport.toggle_loop()
    if transport.marked:
        beside(0.6)
        text(" – ".join(map(clock, transport.marked)), theme.DIM)


def _draw_speed_and_sound(studio: Studio) -> None:
    transport, preferences = studio.transport, studio.preferences
    speeds = {f"{speed:g}×": speed for speed in SPEEDS}
    transport.speed = speeds[choice("Speed", f"{transport.speed:g}×", list(speeds), 5.2)]
    beside(1.0)
    speaker = icons.ICON_FA_VOLUME_XMARK if preferences.is_muted else icons.ICON_FA_VOLUME_HIGH
    if button(f"{speaker}###mute", "Mute (M)", width=SQUARE):
        preferences.change("mute")
    beside(0.3)
    imgui.set_next_item_width(-1)
    flags = imgui.SliderFlags_.no_input
    preferences.volume = imgui.slider_float("##volume", preferences.volume, 0.0, 1.0, "", flags)[1]


def _draw_status(studio: Studio, box: Box) -> None:
    exporter = studio.exporter
    if exporter.progress is not None:
        studio.editor.news = ""
        imgui.set_cursor_screen_pos((box.left, box.middle - imgui.get_frame_height() / 2))
        imgui.progress_bar(exporter.progress, (max(box.width - em(4), em()), 0), f"Exporting  {exporter.progress:.0%}")
        beside()
        if button(icons.ICON_FA_XMARK, "Cancel the export", width=SQUARE):
            exporter.cancel()
    elif studio.production.activity:
        write(box.left, box.middle, shortened(studio.production.activity, box.width), theme.CUE)
    else:
        write(box.left, box.middle, shortened(studio.editor.news or exporter.outcome, box.width), theme.GOOD)
