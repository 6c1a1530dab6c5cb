"""Every sound, rendered to a WAV file by Pyxel itself."""

import array
import wave
from itertools import pairwise
from math import cos, hypot, sin, tau

import pytest
import pyxel

from retro.cardpro.ui.audio import MUSIC, sample_named, voices_of
from retro.hosts import audio
from retro.machines import speaker, tracker
from retro.machines.sound import CHANNELS, SILENCE, Voice, pitch, read_wav, write_wav
from retro.play import settings
from retro.support import assets
from tests.calc.player import Player as CalcPlayer
from tools import make_samples
from tools.player import Player

SOUNDS = make_samples.every_sound()
RATE = 22_050


@pytest.fixture
def rendered(tmp_path):
    def render(voices):
        make_samples.render(voices, tmp_path / "sound.wav")
        with wave.open(str(tmp_path / "sound.wav")) as file:
            assert file.getframerate() == RATE
            return array.array("h", file.readframes(file.getnframes()))

    return render


def strongest(levels, candidates):
    def strength(hertz):
        step = tau * hertz / RATE
        return hypot(
            *(sum(v * part(n * step) for n, v in enumerate(levels)) for part in (sin, cos))
        )

    return max(candidates, key=strength)


@pytest.mark.parametrize("name", SOUNDS)
@pytest.mark.slow
def test_it_is_about_as_loud_as_every_other_and_does_not_click(name, rendered):
    levels, sample = rendered(SOUNDS[name]), SOUNDS[name][0].sample
    assert len(levels) / RATE == pytest.approx(len(sample.data) / sample.rate, abs=0.002)
    assert -31.5 < make_samples.loudness([level / 2**15 for level in levels], RATE) < -25.5
    assert max(abs(levels[0]), abs(levels[-1])) < 200
    assert abs(sum(levels) / len(levels)) < 100


def test_loudness_is_that_of_the_loudest_50_milliseconds():
    tone = [0.1 * sin(tau * n / 10) for n in range(50)]
    assert make_samples.loudness([0] * 99 + tone, 1000) == pytest.approx(-23.01, abs=0.01)
    assert make_samples.loudness(tone[:25], 1000) == pytest.approx(-26.02, abs=0.01)


def test_no_mixture_of_sounds_can_clip():
    voices = [voice for voices in SOUNDS.values() for voice in voices]
    voices += [voice._replace(sample=None) for voice in voices]
    assert CHANNELS * max(map(audio.gain, voices)) <= 1


def test_the_bell_is_896_5_hertz_for_two_ticks(rendered):
    levels = rendered(SOUNDS["calc-beep"])
    assert strongest(levels, [n / 2 for n in range(1750, 1830)]) == pytest.approx(896.5, abs=0.5)
    assert len(levels) / RATE == pytest.approx(2 * speaker.TICK, abs=0.001)


@pytest.mark.parametrize("note", ["G4", "C5", "F#5", "E6"])
def test_a_tracker_plays_a_sample_at_the_written_pitch_for_its_rows(note, rendered):
    song = {
        "song": "speed 6\norder a\ninstrument 1 piano C5",
        "a": f"{note} 1 64|...|...|...\n" + "===|...|...|...",
    }
    data = b"".join(tracker.render(tracker.parse(song), 0, sample_named))
    levels = rendered([Voice(0, sample=sample_named("piano")._replace(data=data))])
    near = [pitch(note) * 2 ** (cents / 1200) for cents in range(-200, 201, 10)]
    assert strongest(levels[:2600], near) == pytest.approx(pitch(note), rel=0.006)
    assert len(levels) / RATE == pytest.approx(0.24, abs=0.001) and not any(levels[2700:])


@pytest.mark.parametrize("name", MUSIC)
def test_a_module_uses_four_channels_and_every_note_meets_the_next_in_silence(name):
    module = tracker.parse(assets.sections(f"cardpro/music/{name}.txt"))
    assert [len(set(voice.sample.data)) > 9 for voice in voices_of(name)] == [True] * 4
    for channel in range(4):
        notes = list(filter(None, tracker.render(module, channel, sample_named)))
        assert all(one[-1] == following[0] == 128 for one, following in pairwise(notes))


def test_the_kept_samples_are_what_the_tool_makes():
    made = dict(make_samples.samples())
    assert set(made) == {path.stem for path in make_samples.FOLDER.iterdir()}
    for name, sample in made.items():
        kept = sample_named(name)
        assert read_wav(write_wav(sample)) == sample and kept.rate == sample.rate
        assert max(abs(a - b) for a, b in zip(kept.data, sample.data, strict=True)) <= 1


def test_both_programs_share_the_volume():
    calc = CalcPlayer().keys("F10 O").tap("volume volume")
    assert [voice.volume for voice in calc.heard] == [70, 45]
    player = Player("hi-lo", 1, calc.store)
    assert {voice.volume for voice in player.app.machine.voices} == {45}
    player.use("menu", "settings", "volume", "volume", "volume")
    assert settings.volume(player.store) == 100


class Listener(Player):
    """Knows what each channel was last given."""

    def __init__(self):
        super().__init__()
        self.channels, self.starts = dict(enumerate(SILENCE)), 0
        self._after_frame = self.listen

    def listen(self):
        voices = self.app.machine.voices
        self.channels |= {voice.channel: voice for voice in voices}
        self.starts += any(voice.loops for voice in voices)
        voices.clear()

    def looping(self):
        return sum(voice.loops for voice in self.channels.values())


def test_the_titles_tune_loops_on_every_channel_until_the_title_is_left():
    player = Listener()
    player.until(player.looping)
    assert len({len(voice.sample.data) for voice in player.channels.values()}) == 1
    player.use("start")
    player.wait(60)
    assert (player.looping(), player.starts) == (0, 1)


def test_the_titles_tune_outlasts_a_click_and_returns_after_a_silence():
    player = Listener()
    player.until(player.looping)
    player.do("key ESCAPE")
    player.use("stay")
    assert (player.looping(), player.starts) == (4, 1)
    player.do("key M", "wait 60")
    assert not player.looping()
    player.do("key M")
    player.until(player.looping)
    player.app.close()  # as when a browser's tab is hidden
    player.listen()
    assert not player.looping()
    player.until(player.looping)


def test_the_host_loads_all_of_a_tune_before_it_starts_any_and_passes_the_loop_on(monkeypatch):
    calls = []
    monkeypatch.setattr(audio, "_loaded", lambda _: calls.append("load"))
    monkeypatch.setattr(pyxel, "channels", [pyxel.Channel() for _ in SILENCE], raising=False)
    monkeypatch.setattr(pyxel, "play", lambda channel, _, loop: calls.append((channel, loop)))
    audio.play(*(voice._replace(loops=True) for voice in SOUNDS["title"]), SILENCE[0])
    assert calls == ["load"] * 4 + [(0, True), (1, True), (2, True), (3, True), (0, False)]
