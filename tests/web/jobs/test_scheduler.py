from types import SimpleNamespace

from paciencia.web.jobs import scheduler


def test_a_job_of_low_priority_rests_only_while_players_need_the_machine(monkeypatch):
    clock = SimpleNamespace(now=0.0)

    def sleep(seconds):
        clock.now += seconds

    def runs_in_a_hundred_seconds(busy, share):
        fake.process_time = lambda: share * clock.now
        runs, end = [], clock.now + 100
        job = scheduler.low_priority(lambda workers: runs.append(sleep(1)) or True)
        while clock.now < end:
            assert job(SimpleNamespace(busy=busy, waiting=0))
        return len(runs)

    fake = SimpleNamespace(monotonic=lambda: clock.now, sleep=sleep)
    monkeypatch.setattr(scheduler, "time", fake)
    loads = [(0, 0.1), (1, 0.1), (0, 0.5)]
    assert [runs_in_a_hundred_seconds(*load) for load in loads] == [100, 10, 10]
