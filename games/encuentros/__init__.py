"""Encuentros: fantasy, with initiative by sides and advantage."""
