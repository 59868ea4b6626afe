#pragma once

class Game
{
  public:
    void print();
    bool move(char from, char over, char to);
    bool won() const;

  private:
    bool *find(int row, int column);
    bool top = true, bottom = true;
    bool upperLeft = true, upper = true, upperRight = true;
    bool farLeft = true, left = true, centre = false, right = true, farRight = true;
    bool lowerLeft = true, lower = true, lowerRight = true;
    int taken = 0;
};
