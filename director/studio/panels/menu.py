"""The menu that a right click on the timeline opens, and the questions and refusals of an edit."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from director.editing.launching import open_in_editor
from director.editing.reading.document import Place
from director.editing.reading.parts import Part
from director.studio.editor import commands
from director.studio.editor.editor import Editor
from director.studio.editor.placing import Placed
from director.studio.ui import theme
from director.studio.ui.widgets import Box, beside, button, em, text

MOST_PLACES = 10  # that a question lists


def draw_actions(editor: Editor, part: Part, beat: Placed | None, tick: int) -> None:
    """List what can be done with a part. `beat` is where the take plays it, and `tick` is where new things go."""
    track, owner = part.within("track"), part.within("beat")
    is_inside = beat is not None and beat.span.start <= tick <= beat.span.end
    if part.kind == "key" and "time" not in part.values and track and track.name == "to":
        if _item("Add a point after it"):
            commands.add_point(editor, part)
    elif track is not None and beat is not None and _item("Add a key here", is_inside):
        commands.add_key(editor, beat, track, tick)
    if beat is not None and _item("Add a cue here", is_inside):
        commands.add_cue(editor, beat, tick)
    if owner is not None and part is owner:
        for words, is_before in (("Add a beat before", True), ("Add a beat after", False)):
            if _item(words):
                commands.add_beat(editor, owner, is_before=is_before)
        for words, way in (("Move earlier", -1), ("Move later", 1)):
            if _item(words):
                commands.shift_beat(editor, owner, way)
    if commands.can_delete(part) and _item("Delete"):
        commands.delete(editor, part)
    if _item("Open the source"):
        open_source(editor, part.expr.place)


def open_source(editor: Editor, place: Place) -> None:
    with editor.refusing():
        open_in_editor(place)


def draw_question(editor: Editor, picture: Box) -> None:
    """Ask before a constant that other places use is changed."""
    if editor.question is not None and not imgui.is_popup_open("shared"):
        imgui.open_popup("shared")
    imgui.set_next_window_pos(((picture.left + picture.right) / 2, picture.middle), pivot=(0.5, 0.5))
    flags = imgui.WindowFlags_.no_decoration | imgui.WindowFlags_.always_auto_resize
    if not imgui.begin_popup_modal("shared", flags=flags)[0]:
        return
    if editor.question is not None:
        shared = editor.question.shared
        text(f"{shared.name} is used in {len(shared.places)} places, and all of them will change.")
        for place in shared.places[:MOST_PLACES]:
            text(f"    {place}", theme.DIM)
        if len(shared.places) > MOST_PLACES:
            text(f"    and {len(shared.places) - MOST_PLACES} more", theme.DIM)
        is_typed = imgui.is_key_pressed(imgui.Key.enter, False) and not imgui.is_window_appearing()
        agrees = button("Change them all", "Enter", is_on=True) or is_typed
        beside(0.5)
        if button("Cancel", "Esc") or imgui.is_key_pressed(imgui.Key.escape) or agrees:
            editor.answer(agrees)
    if editor.question is None:
        imgui.close_current_popup()
    imgui.end_popup()


def draw_refusal(editor: Editor, picture: Box) -> None:
    if editor.refusal is None:
        return
    height = imgui.calc_text_size(editor.refusal, wrap_width=max(picture.width - em(5.5), 1)).y + em(1.1)
    imgui.set_cursor_screen_pos((picture.left + em(), picture.bottom - em() - height))
    imgui.push_style_color(imgui.Col_.child_bg, theme.CAUTION)
    flags = imgui.WindowFlags_.no_scrollbar
    imgui.begin_child("refusal", (picture.width - em(2), height), imgui.ChildFlags_.always_use_window_padding, flags)
    text(icons.ICON_FA_HAND, theme.CUE)
    imgui.same_line()
    text(editor.refusal, wraps=True)
    imgui.end_child()
    imgui.pop_style_color()
    if imgui.is_mouse_clicked(imgui.MouseButton_.left) or imgui.is_key_pressed(imgui.Key.escape):
        editor.refusal = None


def _item(words: str, is_possible: bool = True) -> bool:
    return imgui.selectable(words, False, 0 if is_possible else imgui.SelectableFlags_.disabled)[0]
