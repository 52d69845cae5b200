// A teacher's lesson as homework, whose questions count.

import { docOf } from "../../core/lessons.js";
import { load } from "../../core/loading.js";
import { placeOf } from "../../core/places.js";
import { subscribe } from "../../core/store.js";
import { attemptsAt, course } from "../questions/attempts.js";

/** @type {import("./homework.js").Setter} */
export async function setHomework(assignment, progress) {
  const own = await load("modules/own-lesson");
  /** @type {Lesson} */
  const lesson = await own.readLesson({ lesson: assignment.lesson });
  await own.addLesson(lesson);
  const names = lesson.steps.filter(({ ask }) => ask).map(({ id }) => id);
  progress.begin(names);
  const doc = await docOf(lesson, lesson.steps[progress.at] ?? lesson.steps[0]);

  course.tries = assignment.tries;
  for (const [i, id] of names.entries()) {
    // Of earlier tries, the platform gives back their number and the last answer.
    const [tries, right, answer, slip, part] = progress.standings[i];
    const last = { lesson: lesson.id, id, answer, slip, part, right: right > 0 };
    attemptsAt(lesson.id, id).push(...Array(tries).fill(last));
  }
  course.onAttempt = (attempt) => progress.record(names.indexOf(attempt.id), attempt);
  const start = () =>
    subscribe(({ doc }) => {
      progress.at = placeOf(doc).index;
    });
  return { doc, start };
}
